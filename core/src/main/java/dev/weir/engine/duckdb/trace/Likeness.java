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
  private enum Precision {
    EXACT,
    ROUGH
  }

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

    private String test(String name, Precision precision) {
      String same = "wanted.%s is not distinct from other.%1$s".formatted(name);
      String tolerance = "FLOAT".equals(type) ? "1e-5" : "DOUBLE".equals(type) ? "1e-9" : null;
      return tolerance == null || precision == Precision.EXACT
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

  /**
   * Wants another table's rows that are like a wanted one, and gives the wanted that have none.
   * Only those with no exact match are compared roughly, which no hash table can speed up.
   */
  Held match(Held wanted, Held other) {
    Held left = wanted;
    for (Precision precision : Precision.values()) {
      String condition = condition(precision);
      String sought = wanted(left);
      other.want(
          "select other.id from %s semi join %s on %s".formatted(other(other), sought, condition));
      left = wanted.afresh();
      left.want(
          "select wanted.id from %s anti join %s on %s".formatted(sought, other(other), condition));
      if (left.countWanted() == 0) {
        break;
      }
    }
    return left;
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

  private String condition(Precision precision) {
    return IntStream.range(0, pairs.size())
        .mapToObj(index -> " and " + pairs.get(index).test("value_" + index, precision))
        .collect(Collectors.joining("", "true", ""));
  }
}
