package dev.weir.engine.lineage;

import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where one column comes from.
 *
 * @param sources the columns of the relations that are read directly. A constant has none.
 * @param unknown why there may be more sources than these; null if there are none
 * @param varies whether it also depends on the clock, on chance or on the order in which rows come
 */
public record ColumnLineage(
    String name, SortedSet<Edge> sources, @Nullable String unknown, boolean varies) {
  /** Stands for any column of a relation whose columns are not all known. */
  public static final String ANY = "*";

  public ColumnLineage {
    sources = Collections.unmodifiableSortedSet(new TreeSet<>(sources));
  }

  public static ColumnLineage unknown(String name, String reason) {
    return new ColumnLineage(name, new TreeSet<>(), reason, false);
  }

  /** Whether it stands for any column that is not listed. */
  public boolean isOpen() {
    return name.equals(ANY);
  }

  /** The same under another name. An open column hands the name on to its open sources. */
  public ColumnLineage named(String other) {
    SortedSet<Edge> named = new TreeSet<>();
    for (Edge source : sources) {
      named.add(
          isOpen() && source.column().name().equals(ANY)
              ? new Edge(new ColumnName(source.column().relation(), other), source.influence())
              : source);
    }
    return new ColumnLineage(other, named, unknown, varies);
  }
}
