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
 */
public record ColumnLineage(
    String name, SortedSet<Edge> sources, @Nullable String unknown, Steadiness steadiness) {
  /** Stands for any column of a relation whose columns are not all known. */
  public static final String ANY = "*";

  public ColumnLineage {
    sources = Collections.unmodifiableSortedSet(new TreeSet<>(sources));
  }

  public static ColumnLineage unknown(String name, String reason) {
    return new ColumnLineage(name, new TreeSet<>(), reason, Steadiness.STEADY);
  }

  /** Whether it also depends on the clock or on chance. */
  public boolean varies() {
    return steadiness == Steadiness.VARYING;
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
    return new ColumnLineage(other, named, unknown, steadiness);
  }
}
