package dev.weir.engine.duckdb.trace;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds rows again by their values. A sum of floating-point numbers differs with its order. */
record Likeness(List<Pair> pairs) {
  /**
   * A value that two tables must agree in, as SQL over each.
   *
   * @param type that in which they are compared; null for their own
   */
  record Pair(String wanted, String other, @Nullable String type) {
    static Pair of(Column wanted, Column other) {
      return new Pair(
          Sql.identifier(wanted.name()), Sql.identifier(other.name()), wanted.settled().type());
    }

    private String test(String name) {
      String same = "wanted.%s is not distinct from other.%1$s".formatted(name);
      String tolerance = "FLOAT".equals(type) ? "1e-5" : "DOUBLE".equals(type) ? "1e-9" : null;
      return tolerance == null
          ? same
          : "(%s or abs(wanted.%s - other.%2$s) <= %s * least(abs(wanted.%2$s), abs(other.%2$s)))"
              .formatted(same, name, tolerance);
    }
  }

  /** By those columns of the same name that pass a test. */
  static Likeness byName(Held wanted, Held other, Predicate<String> counts) {
    Map<String, Column> others = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    other.columns().forEach(column -> others.put(column.name(), column));
    return new Likeness(
        wanted.columns().stream()
            .filter(column -> counts.test(column.name()) && others.containsKey(column.name()))
            .map(column -> Pair.of(column, Objects.requireNonNull(others.get(column.name()))))
            .toList());
  }

  /** A query of the rowids of another table's rows that are like a wanted one. */
  String matches(Held wanted, Held other) {
    return "select other.id from %s semi join %s on %s"
        .formatted(other(other), wanted(wanted), condition());
  }

  /** A query of the rowids of the wanted rows that no row of another table is like. */
  String unmatched(Held wanted, Held other) {
    return "select wanted.id from %s anti join %s on %s"
        .formatted(wanted(wanted), other(other), condition());
  }

  /** A query of how many of the wanted rows differ. */
  String kinds(Held wanted) {
    return "select count(*) from (select distinct * replace (0 as id) from " + wanted(wanted) + ")";
  }

  private String wanted(Held rows) {
    return "(select %s from %s where rowid in (%s)) as wanted"
        .formatted(values(Pair::wanted), rows.table(), rows.wantedIds());
  }

  private String other(Held rows) {
    String values =
        values(
            pair ->
                pair.type() == null
                    ? pair.other()
                    : "try_cast(%s as %s)".formatted(pair.other(), pair.type()));
    return "(select %s from %s) as other".formatted(values, rows.table());
  }

  private String values(Function<Pair, String> side) {
    return IntStream.range(0, pairs.size())
        .mapToObj(
            index ->
                ", %s as value_%d".formatted(Sql.enclosed(side.apply(pairs.get(index))), index))
        .collect(Collectors.joining("", "rowid as id", ""));
  }

  private String condition() {
    return IntStream.range(0, pairs.size())
        .mapToObj(index -> " and " + pairs.get(index).test("value_" + index))
        .collect(Collectors.joining("", "true", ""));
  }
}
