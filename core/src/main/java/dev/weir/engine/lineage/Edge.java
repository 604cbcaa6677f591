package dev.weir.engine.lineage;

/** The column at the other end of a dependency, and what the earlier does for the later. */
public record Edge(ColumnName column, Influence influence) implements Comparable<Edge> {
  public Edge then(Influence next) {
    return new Edge(column, influence.then(next));
  }

  @Override
  public int compareTo(Edge other) {
    int byColumn = column.compareTo(other.column);
    return byColumn != 0 ? byColumn : influence.compareTo(other.influence);
  }
}
