package dev.weir.engine.lineage;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;

/** The column at the other end of a dependency, and what the earlier does for the later. */
public record Edge(ColumnName column, Influence influence) implements Comparable<Edge> {
  /** The influences of each column among some edges. */
  public static SortedMap<ColumnName, List<Influence>> byColumn(SortedSet<Edge> edges) {
    SortedMap<ColumnName, List<Influence>> influences = new TreeMap<>();
    edges.forEach(
        edge ->
            influences
                .computeIfAbsent(edge.column, unused -> new ArrayList<>())
                .add(edge.influence));
    return influences;
  }

  public Edge then(Influence next) {
    return new Edge(column, influence.then(next));
  }

  @Override
  public int compareTo(Edge other) {
    int byColumn = column.compareTo(other.column);
    return byColumn != 0 ? byColumn : influence.compareTo(other.influence);
  }
}
