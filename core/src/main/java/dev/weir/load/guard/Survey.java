package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Row;
import dev.weir.engine.Session;
import dev.weir.load.guard.Batch.Content;
import dev.weir.load.guard.Batch.Order;
import dev.weir.load.guard.ColumnSummary.Extremes;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.ColumnSummary.Lengths;
import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.load.rows.RawTable;
import dev.weir.write.TemporaryTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Summarises batches from a bounded sample of their rows. The sample is turned into one row for
 * each value, so that the aggregate query is the same however many columns there are.
 */
final class Survey {
  private static final int MOST_COLUMNS = 200;
  private static final int MOST_ORDERED = 10;
  private static final int FEWEST_ROWS = 300;
  private static final int FEWEST_CELLS = 30_000;
  private static final int MOST_CELLS = 300_000;
  private static final int EXTREMES = 5;
  private static final int MOST_VALUES = ColumnSummary.MOST_VALUES;

  private static final String SUMMARY =
      """
      with cells as materialized (
        select __weir_part as part, unnest(range(%d)) as col, unnest([%s]) as v, unnest([%s]::double[]) as size,
          unnest([%s]) as is_text
        from %s),
      tally as materialized (select part, col, is_text, v, count(*) as n from cells group by all),
      sizes as (
        select part, col, count(*) as n, avg(size) as mean, stddev_pop(size) as deviation,
          quantile_cont(size, 0.1) as low, quantile_cont(size, 0.9) as high,
          max(size, %d) as largest, min(size, %<d) as smallest
        from cells where size is not null group by all),
      shapes as (
        select part, col, min({'n': -n, 'v': shape}, 16) as top
        from (select part, col, %s as shape, sum(n)::bigint as n from tally
          where is_text and v is not null group by all)
        group by all),
      texts as (
        select part, col, sum(n)::bigint as n, count(v) as different, [%s] as traits,
          min({'n': -n, 'v': v}, %d) filter (v is not null) as top,
          min(length(v)) as shortest, max(length(v)) as longest,
          sum(length(v) * n) as lengths, sum(length(v) * length(v) * n) as squares
        from tally group by all)
      select part, col,
        to_json({'texts': texts, 'sizes': sizes, 'shapes': shapes.top})::varchar
      from texts left join sizes using (part, col) left join shapes using (part, col)
      order by part, col""";

  private final Session session;
  private final Arrivals arrivals;
  private final Optional<TimeColumn> time;
  private final List<Column> columns;
  private final List<Kind> kinds;

  Survey(Session session, Arrivals arrivals, Optional<TimeColumn> time) {
    this.session = session;
    this.arrivals = arrivals;
    this.time = time;
    this.columns = arrivals.columns().stream().limit(MOST_COLUMNS).toList();
    this.kinds = columns.stream().map(column -> Kind.of(column.type())).toList();
  }

  /** An expression for the logarithm of a column's absolute value, or null if it has none. */
  static String size(String column) {
    return "ln(" + magnitude(column) + ")";
  }

  private static String magnitude(String column) {
    return "case when isfinite(%1$s) then nullif(abs(%1$s), 0) end"
        .formatted(Sql.identifier(column) + "::double");
  }

  /** An expression for a text's pattern. Words run together, so that names and prose have few. */
  static String shape(String text) {
    return """
        left(regexp_replace(regexp_replace(regexp_replace(regexp_replace(left(%s, 80),
          '^[0-9a-fA-F-]{16,}$', 'hex'), '[0-9]+', '9', 'g'),
          '\\p{Ll}[\\pL\\pM ]*|\\p{Lu}[\\pL\\pM ]*\\p{Ll}[\\pL\\pM ]*|\\p{Lo}+', 'a', 'g'),
          '\\p{Lu}[\\p{Lu} ]*', 'A', 'g'), 16)"""
        .formatted(text);
  }

  /**
   * A batch for each part.
   *
   * @param judged whether the batches are to be judged, for which no stray number may be missed
   */
  List<Batch> batches(List<Part> parts, boolean judged) {
    List<Part> filled = parts.stream().filter(part -> part.rows() > 0).toList();
    Map<Integer, Content> contents = Map.of();
    Map<Integer, Map<String, ColumnSummary>> summaries = new HashMap<>();
    Map<Integer, List<Order>> orders = Map.of();
    if (!filled.isEmpty()) {
      contents = Contents.of(session, arrivals, filled);
      long[] steps = steps(filled);
      Map<List<Integer>, Extremes> extremes =
          judged && Arrays.stream(steps).anyMatch(step -> step > 1) ? extremes() : Map.of();
      try (TemporaryTable sample = TemporaryTable.of(session, "sample", sample(parts, steps))) {
        for (Cell cell : session.list(summary(sample.name()), Cell::new)) {
          Extremes whole = extremes.get(List.of(parts.get(cell.part).delivery(), cell.column));
          summaries
              .computeIfAbsent(cell.part, unused -> new LinkedHashMap<>())
              .put(columns.get(cell.column).name(), read(cell.json, kinds.get(cell.column), whole));
        }
        orders = orders(sample.name());
      }
    }
    List<Batch> batches = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      Part part = parts.get(index);
      Content content = contents.getOrDefault(part.delivery(), Content.NONE);
      boolean last =
          part.isWhole()
              || parts.stream()
                  .skip(index + 1L)
                  .noneMatch(each -> each.delivery() == part.delivery());
      batches.add(
          new Batch(
              arrivals.deliveries().get(part.delivery()).name(),
              part.rows(),
              part.hours(),
              last ? content : new Content(List.of(), content.repeats()),
              summaries.getOrDefault(index, Map.of()),
              orders.getOrDefault(index, List.of()),
              List.of()));
    }
    return batches;
  }

  private record Cell(int part, int column, JsonNode json) {
    Cell(Row row) {
      this((int) row.number(0), (int) row.number(1), Json.tree(row.text(2)));
    }
  }

  /** For each delivery, of how many rows one is sampled. */
  private long[] steps(List<Part> parts) {
    long cells = parts.stream().mapToLong(Part::rows).sum() * columns.size();
    long budget = Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, cells / 200));
    long quota = Math.max(FEWEST_ROWS, budget / columns.size() / parts.size());
    long[] steps = new long[arrivals.deliveries().size()];
    Arrays.fill(steps, 1);
    parts.stream()
        .collect(Collectors.groupingBy(Part::delivery, Collectors.averagingLong(Part::rows)))
        .forEach((delivery, rows) -> steps[delivery] = Math.max(1, (long) (rows / quota)));
    return steps;
  }

  private String sample(List<Part> parts, long[] steps) {
    String hour = time.map(column -> column.hour(column.key())).orElse("null");
    boolean whole = parts.stream().allMatch(Part::isWhole);
    return """
        select __weir_part, %s
        from (select *, %s as __weir_hour from (%s)
          where %s and hash(%s) <= [%s][%s + 1])
        join (values %s) as parts(__weir_part, __weir_of, __weir_from, __weir_until) on %s"""
        .formatted(
            Sql.identifiers(columns.stream().map(Column::name).toList()),
            whole ? "0" : hour,
            arrivals.readable(),
            RawTable.among(parts.stream().map(Part::delivery).toList()),
            RawTable.ROW,
            Arrays.stream(steps).mapToObj(Survey::bound).collect(Collectors.joining(", ")),
            DELIVERY,
            IntStream.range(0, parts.size())
                .mapToObj(
                    index -> {
                      Part part = parts.get(index);
                      return "(%d, %d, %d, %d)"
                          .formatted(index, part.delivery(), part.from(), part.until());
                    })
                .collect(Collectors.joining(", ")),
            DELIVERY
                + " = __weir_of and __weir_hour >= __weir_from and __weir_hour < __weir_until");
  }

  /** What one in so many hashes is at most. */
  private static String bound(long step) {
    return Long.toUnsignedString(Long.divideUnsigned(-1, step)) + "::ubigint";
  }

  private String summary(String sample) {
    return SUMMARY.formatted(
        columns.size(),
        each((name, kind) -> "left(" + Sql.identifier(name) + "::varchar, 200)"),
        each((name, kind) -> kind.isNumber() ? size(name) : "null"),
        each((name, kind) -> String.valueOf(kind == Kind.TEXT)),
        sample,
        EXTREMES,
        shape("v"),
        Stream.of(Trait.values())
            .map(
                trait ->
                    "sum(case when %s then n else 0 end)::bigint".formatted(trait.condition("v")))
            .collect(Collectors.joining(", ")),
        MOST_VALUES);
  }

  private String each(BiFunction<String, Kind, String> expression) {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> expression.apply(columns.get(index).name(), kinds.get(index)))
        .collect(Collectors.joining(", "));
  }

  private static ColumnSummary read(JsonNode json, Kind kind, @Nullable Extremes whole) {
    JsonNode texts = json.path("texts");
    Map<Trait, Long> traits = new EnumMap<>(Trait.class);
    Iterator<JsonNode> counts = texts.path("traits").elements();
    for (Trait trait : Trait.values()) {
      long count = counts.next().asLong();
      if (count > 0 && trait.appliesTo(kind)) {
        traits.put(trait, count);
      }
    }
    long rows = texts.path("n").asLong();
    long filled = rows - traits.getOrDefault(Trait.NULL, 0L);
    Map<String, Long> values = counts(texts.path("top"));
    if (kind == Kind.FRACTION || kind == Kind.TIME) {
      values.clear();
    } else if (texts.path("different").asLong() > MOST_VALUES) {
      values.values().removeIf(count -> count < 2 || kind != Kind.TEXT);
    }
    JsonNode sizes = json.path("sizes");
    long count = sizes.path("n").asLong();
    Numbers numbers =
        count == 0
            ? null
            : new Numbers(
                count,
                sizes.path("mean").floatValue(),
                sizes.path("deviation").floatValue(),
                sizes.path("low").floatValue(),
                sizes.path("high").floatValue(),
                whole == null ? extremes(sizes) : whole);
    double mean = texts.path("lengths").asDouble() / filled;
    Lengths lengths =
        kind != Kind.TEXT || filled == 0
            ? null
            : new Lengths(
                texts.path("shortest").asLong(),
                texts.path("longest").asLong(),
                (float) mean,
                (float)
                    Math.sqrt(
                        Math.max(0, texts.path("squares").asDouble() / filled - mean * mean)));
    return new ColumnSummary(
        kind, rows, traits, values, counts(json.path("shapes")), numbers, lengths);
  }

  private static Map<String, Long> counts(JsonNode top) {
    Map<String, Long> counts = new TreeMap<>();
    top.forEach(entry -> counts.put(entry.path("v").asText(), -entry.path("n").asLong()));
    return counts;
  }

  private static Extremes extremes(JsonNode sizes) {
    return new Extremes(
        sizes.path("n").asLong(),
        sizes.path("largest").valueStream().map(JsonNode::floatValue).toList(),
        sizes.path("smallest").valueStream().map(JsonNode::floatValue).toList());
  }

  /** By delivery and column, from every row. */
  private Map<List<Integer>, Extremes> extremes() {
    String aggregates =
        each(
            (name, kind) ->
                kind.isNumber()
                    ? "to_json({'n': count(%1$s), 'largest': [ln(x) for x in max(%1$s, %2$d)], 'smallest': [ln(x) for x in min(%1$s, %2$d)]})"
                        .formatted(magnitude(name), EXTREMES)
                    : "null::json");
    String query =
        "select %s, unnest(range(%d)), unnest([%s]) from (%s) group by 1"
            .formatted(DELIVERY, columns.size(), aggregates, arrivals.counted());
    Map<List<Integer>, Extremes> extremes = new HashMap<>();
    session
        .list(
            "select * from (%s) as found(delivery, col, j) where j is not null".formatted(query),
            Cell::new)
        .forEach(cell -> extremes.put(List.of(cell.part, cell.column), extremes(cell.json)));
    return extremes;
  }

  /** By part, how the first few numbers compare with each other, and the first few times. */
  private Map<Integer, List<Order>> orders(String sample) {
    List<Order> pairs = new ArrayList<>();
    List<String> counts = new ArrayList<>();
    for (Predicate<Kind> family : List.<Predicate<Kind>>of(Kind::isNumber, Kind.TIME::equals)) {
      List<String> names =
          IntStream.range(0, columns.size())
              .filter(index -> family.test(kinds.get(index)))
              .limit(MOST_ORDERED)
              .mapToObj(index -> columns.get(index).name())
              .toList();
      String value = family.test(Kind.TIME) ? "epoch_ms(%s)" : "%s::double";
      for (int index = 0; index < names.size(); index++) {
        for (String second : names.subList(index + 1, names.size())) {
          pairs.add(new Order(names.get(index), second, 0, 0));
          counts.add(
              "count_if(%1$s > %2$s)::bigint, count_if(%1$s < %2$s)::bigint"
                  .formatted(
                      value.formatted(Sql.identifier(names.get(index))),
                      value.formatted(Sql.identifier(second))));
        }
      }
    }
    if (pairs.isEmpty()) {
      return Map.of();
    }
    return session
        .list(
            "select __weir_part, %s from %s group by 1"
                .formatted(String.join(", ", counts), sample),
            row ->
                Map.entry(
                    (int) row.number(0),
                    IntStream.range(0, pairs.size())
                        .mapToObj(
                            index ->
                                new Order(
                                    pairs.get(index).first(),
                                    pairs.get(index).second(),
                                    row.number(2 * index + 1),
                                    row.number(2 * index + 2)))
                        .toList()))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
