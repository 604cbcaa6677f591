package dev.weir.check.contract;

import dev.weir.base.Location;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.SqlException;
import dev.weir.project.manifest.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Measures a relation for any number of checks in one pass, and writes the conditions that both
 * kinds of contract share. Columns are given by name, without quotes.
 */
record Scan(RelationName relation, Session session) {

  /**
   * One number to take.
   *
   * @param label names the check if its SQL is at fault
   */
  record Measure(String aggregate, String label, Location location) {}

  /** The numbers in the order of the measures. One that is null, or not finite, is empty. */
  List<Optional<BigDecimal>> take(List<Measure> measures) {
    if (measures.isEmpty()) {
      return List.of();
    }
    String aggregates = measures.stream().map(Measure::aggregate).collect(Collectors.joining(", "));
    List<Optional<BigDecimal>> numbers = new ArrayList<>();
    try {
      for (String value :
          session.rows("select count(*), " + aggregates + from(), 1).values().get(0)) {
        numbers.add(Optional.ofNullable(value).flatMap(Term::number));
      }
    } catch (SqlException failure) {
      throw blame(measures, failure);
    }
    return numbers.subList(1, numbers.size());
  }

  private WeirException blame(List<Measure> measures, SqlException failure) {
    if (measures.size() > 1) {
      measures.forEach(measure -> take(List.of(measure)));
      return failure;
    }
    Measure measure = measures.get(0);
    return failure
        .problem()
        .at(measure.location())
        .withDetails(List.of("in " + measure.label()))
        .toException(failure);
  }

  /** The query of the rows that meet a condition, with some columns put first. */
  String rowsWhere(String condition, List<String> first) {
    String leading = dialect().identifiers(first.stream().distinct().toList());
    String shown =
        first.isEmpty()
            ? "*"
            : leading + ", " + dialect().allBut(first.stream().distinct().toList());
    boolean isAll = first.size() >= session.describe("select *" + from()).size();
    return "select " + (isAll ? "*" : shown) + from() + " where " + condition;
  }

  static String breaking(long rows) {
    return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row breaks" : "rows break");
  }

  static String counting(String condition) {
    return "count(case when " + condition + " then 1 end)";
  }

  String anyNull(List<String> columns) {
    return columns.stream()
        .map(column -> dialect().identifier(column) + " is null")
        .collect(Collectors.joining(" or ", "(", ")"));
  }

  /** Counts the rows that repeat another's values. Unlike {@link #repeated} it needs no join. */
  String surplus(List<String> columns) {
    String key =
        "case when not %s then (%s) end"
            .formatted(anyNull(columns), dialect().identifiers(columns));
    return "(count(%1$s) - count(distinct %1$s))".formatted(key);
  }

  String repeated(List<String> columns) {
    String doubled =
        "(select %s from %s group by all having count(*) > 1)"
            .formatted(dialect().identifiers(columns), dialect().relation(relation));
    return exists(doubled, columns, columns);
  }

  String orphaned(List<String> columns, String parent, List<String> keys) {
    return "not " + anyNull(columns) + " and not " + exists(parent, keys, columns);
  }

  private String exists(String other, List<String> theirs, List<String> ours) {
    String equal =
        IntStream.range(0, ours.size())
            .mapToObj(
                index ->
                    "__other.%s = %s.%s"
                        .formatted(
                            dialect().identifier(theirs.get(index)),
                            self(),
                            dialect().identifier(ours.get(index))))
            .collect(Collectors.joining(" and "));
    return "exists (select 1 from %s as __other where %s)".formatted(other, equal);
  }

  String from() {
    return " from " + dialect().relation(relation) + " as " + self();
  }

  private String self() {
    return dialect().identifier(relation.name());
  }

  private SqlDialect dialect() {
    return session.dialect();
  }
}
