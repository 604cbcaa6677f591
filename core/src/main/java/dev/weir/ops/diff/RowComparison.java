package dev.weir.ops.diff;

import dev.weir.base.Rows;
import dev.weir.engine.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows of two queries in the engine. Equal rows cancel out first, so only those that
 * differ are kept, and matched by key.
 */
final class RowComparison {
  /** The rows that one side has more often than the other; a positive surplus is the later's. */
  private static final String ODD = "weir_diff_rows";

  private static final String PAIRS = "weir_diff_pairs";

  private final Session session;
  private final List<String> names;
  private final int mostExamples;
  private final String values;
  private final String odd;
  private final boolean isOneSided;

  /**
   * @param before a query of the named columns, in their order, as is {@code after}
   */
  RowComparison(
      Session session, String before, String after, List<String> names, int mostExamples) {
    this.session = session;
    this.names = names;
    this.mostExamples = mostExamples;
    this.values = joined(everyPlace(), ", ", place -> "c" + place);
    String sides =
        "(select -1, * from (%s) union all select 1, * from (%s)) as sides(surplus, %s)"
            .formatted(before, after, values);
    // As after an append: nothing can cancel, and the rows need not be held.
    this.isOneSided = isEmpty(before) || isEmpty(after);
    this.odd = isOneSided ? sides : ODD;
    if (!isOneSided) {
      session.execute(
          """
          create or replace temporary table %s as select %s, sum(surplus)::bigint as surplus
          from %s group by all having sum(surplus) <> 0"""
              .formatted(ODD, values, sides));
    }
  }

  /** Compares whole rows, as multisets. */
  Difference.ChangedRows whole() {
    return unmatched(List.of(), odd, 0, Map.of(), Rows.NONE);
  }

  /**
   * Compares by the columns at some places. A null part of a key matches a null.
   *
   * @return empty if several differing rows of one side have the same key
   */
  Optional<Difference.ChangedRows> byKey(List<Integer> key) {
    if (isOneSided) {
      return Optional.of(unmatched(key, odd, 0, Map.of(), Rows.NONE));
    }
    String keys = joined(key, ", ", place -> "c" + place);
    String repeats = "from %s select %s, surplus > 0 group by all having sum(abs(surplus)) > 1";
    if (!isEmpty(repeats.formatted(ODD, keys))) {
      return Optional.empty();
    }
    String sameKey =
        joined(
            key,
            " and ",
            place -> "earlier.c%1$s is not distinct from later.c%1$s".formatted(place));
    session.execute(
        """
        create or replace temporary table %1$s as select %2$s
        from (from %3$s where surplus < 0) as earlier join (from %3$s where surplus > 0) as later on %4$s"""
            .formatted(
                PAIRS,
                joined(
                    everyPlace(),
                    ", ",
                    place -> "earlier.c%1$s as was%1$s, later.c%1$s as c%1$s".formatted(place)),
                ODD,
                sameKey));
    String lone = "(from %s as earlier anti join %s as later on %s)".formatted(ODD, PAIRS, sameKey);
    long changed = session.number("select count(*) from " + PAIRS);
    return Optional.of(unmatched(key, lone, changed, changedColumns(), changedValues(key)));
  }

  private Difference.ChangedRows unmatched(
      List<Integer> key, String rows, long changed, Map<String, Long> columns, Rows changes) {
    String total = "select sum(abs(surplus))::bigint from " + rows + " where surplus ";
    return new Difference.ChangedRows(
        key.stream().map(names::get).toList(),
        session.number(total + "> 0"),
        session.number(total + "< 0"),
        changed,
        columns,
        examples(key, rows + " where surplus > 0"),
        examples(key, rows + " where surplus < 0"),
        changes);
  }

  private Rows examples(List<Integer> key, String rows) {
    String order = joined(key.isEmpty() ? everyPlace() : key, ", ", place -> "c" + place);
    // One side alone is in the order of its files, and sorting would read all of it.
    String query =
        "select %s from %s %s limit %s"
            .formatted(values, rows, isOneSided ? "" : "order by " + order, mostExamples);
    return new Rows(names, session.rows(query, mostExamples).values());
  }

  private Map<String, Long> changedColumns() {
    String counts =
        joined(
            everyPlace(),
            ", ",
            place -> "count(*) filter (was%1$s is distinct from c%1$s)".formatted(place));
    List<Long> numbers =
        session
            .list(
                "select " + counts + " from " + PAIRS,
                row -> everyPlace().stream().map(row::number).toList())
            .get(0);
    Map<String, Long> columns = new LinkedHashMap<>();
    everyPlace().stream()
        .filter(place -> numbers.get(place) > 0)
        .forEach(place -> columns.put(names.get(place), numbers.get(place)));
    return columns;
  }

  /** One line for each value that differs in the first few changed rows. */
  private Rows changedValues(List<Integer> key) {
    String keys = joined(key, ", ", place -> "c" + place);
    String columns =
        joined(
            everyPlace(),
            ", ",
            place ->
                "was%1$s as old%1$s, c%1$s as new%1$s, was%1$s is distinct from c%1$s"
                    .formatted(place));
    String query =
        "select %s from %s order by %s limit %s".formatted(columns, PAIRS, keys, mostExamples);
    List<List<@Nullable String>> lines = new ArrayList<>();
    for (List<@Nullable String> row : session.rows(query, mostExamples).values()) {
      for (int place : everyPlace()) {
        if ("true".equals(row.get(3 * place + 2))) {
          List<@Nullable String> line = new ArrayList<>();
          key.forEach(part -> line.add(row.get(3 * part + 1)));
          Collections.addAll(line, names.get(place), row.get(3 * place), row.get(3 * place + 1));
          lines.add(line);
        }
      }
    }
    Stream<String> headings = Stream.of("column", "before", "after");
    return new Rows(Stream.concat(key.stream().map(names::get), headings).toList(), lines);
  }

  private boolean isEmpty(String query) {
    return session.number("select count(*) from (from (" + query + ") limit 1)") == 0;
  }

  private List<Integer> everyPlace() {
    return IntStream.range(0, names.size()).boxed().toList();
  }

  private static String joined(
      List<Integer> places, String separator, Function<Integer, String> text) {
    return places.stream().map(text).collect(Collectors.joining(separator));
  }
}
