package dev.weir.load.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.guard.ColumnSummary.Extremes;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.ColumnSummary.Lengths;
import dev.weir.load.guard.ColumnSummary.Numbers;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Summarises each column in each part of a sample. The sample is turned into one row for each
 * value, so that the aggregate query is the same however many columns there are.
 */
record Census(Measures measures) {

  private static final int MOST_SHAPES = 16;

  private static final String QUERY =
      """
      with cells as (select __weir_part as part, %s from %s),
      tally as (select part, col, is_text, v, count(*) as n from cells group by all),
      sizes as (
        select part, col, count(*) as numbers, avg(size) as mean, stddev_pop(size) as deviation,
          percentile_cont(0.1) within group (order by size) as low,
          percentile_cont(0.9) within group (order by size) as high,
          %s as largest, %s as smallest
        from cells where size is not null group by all),
      shapes as (
        select part, col, %s as patterns
        from (select part, col, %s as shape, sum(n)::bigint as n
              from tally where is_text and v is not null group by all)
        group by all),
      texts as (
        select part, col, sum(n)::bigint as total, count(v) as different, %s as traits, %s as top,
          min(length(v)) as shortest, max(length(v)) as longest, sum(length(v) * n) as lengths,
          sum(length(v) * length(v) * n) as squares
        from tally group by all)
      select part, col, %s
      from texts left join sizes using (part, col) left join shapes using (part, col)""";

  private static final String RESULTS =
      "total different traits top shortest longest lengths squares numbers mean deviation low high largest smallest patterns";

  /** What was found for one column in one part. */
  record Cell(int part, int column, JsonNode json) {
    /**
     * @param whole the extremes of all of the part's rows, if more than the sample was searched
     */
    ColumnSummary summary(Kind kind, @Nullable Extremes whole) {
      Map<Trait, Long> traits = new EnumMap<>(Trait.class);
      Iterator<JsonNode> counts = json.path("traits").elements();
      for (Trait trait : Trait.values()) {
        long count = counts.next().asLong();
        if (count > 0 && trait.appliesTo(kind)) {
          traits.put(trait, count);
        }
      }
      long rows = json.path("total").asLong();
      long distinct = json.path("different").asLong();
      long filled = rows - traits.getOrDefault(Trait.NULL, 0L);
      Map<String, Long> values = counts(json.path("top"));
      if (kind == Kind.FRACTION || kind == Kind.TIME) {
        values.clear();
      } else if (distinct > ColumnSummary.MOST_VALUES) {
        values.values().removeIf(count -> count < 2 || kind != Kind.TEXT);
      }
      return new ColumnSummary(
          kind,
          rows,
          distinct,
          traits,
          values,
          counts(json.path("patterns")),
          numbers(whole),
          kind == Kind.TEXT && filled > 0 ? lengths(filled) : null);
    }

    private @Nullable Numbers numbers(@Nullable Extremes whole) {
      long count = json.path("numbers").asLong();
      if (count == 0) {
        return null;
      }
      Extremes sampled =
          new Extremes(
              count,
              figures(json.path("largest").asText(), size -> size),
              figures(json.path("smallest").asText(), size -> size));
      return new Numbers(
          count,
          json.path("mean").floatValue(),
          json.path("deviation").floatValue(),
          json.path("low").floatValue(),
          json.path("high").floatValue(),
          whole == null ? sampled : whole);
    }

    private Lengths lengths(long filled) {
      double mean = json.path("lengths").asDouble() / filled;
      double variance = json.path("squares").asDouble() / filled - mean * mean;
      return new Lengths(
          json.path("shortest").asLong(),
          json.path("longest").asLong(),
          (float) mean,
          (float) Math.sqrt(Math.max(0, variance)));
    }

    private static Map<String, Long> counts(JsonNode top) {
      Map<String, Long> counts = new TreeMap<>();
      top.forEach(entry -> counts.put(entry.path("v").asText(), -entry.path("n").asLong()));
      return counts;
    }
  }

  /** The numbers in a text that {@link LoadDialect#least} or its like has given, each changed. */
  static List<Float> figures(@Nullable String spaced, DoubleUnaryOperator change) {
    return spaced == null || spaced.isEmpty()
        ? List.of()
        : Stream.of(spaced.split(" "))
            .map(each -> (float) change.applyAsDouble(Double.parseDouble(each)))
            .toList();
  }

  /** In the order of the parts, and then of the columns. */
  List<Cell> of(Session session, String sample) {
    LoadDialect sql = measures.sql();
    List<String> traits = Stream.of(Trait.values()).map(this::count).toList();
    String query =
        QUERY.formatted(
            sql.spread(cells()),
            sample,
            sql.greatest("size", Extremes.MOST),
            sql.least("size", Extremes.MOST),
            sql.commonest("shape", "n", MOST_SHAPES),
            measures.shape("v"),
            sql.list(traits, "BIGINT"),
            sql.commonest("v", "n", ColumnSummary.MOST_VALUES),
            sql.common()
                .json(
                    Stream.of(RESULTS.split(" ")).map(name -> new Column(name, "JSON")).toList()));
    return session
        .list(
            query,
            row -> new Cell((int) row.number(0), (int) row.number(1), Json.tree(row.text(2))))
        .stream()
        .sorted(Comparator.comparingInt(Cell::part).thenComparingInt(Cell::column))
        .toList();
  }

  /** No pattern is tried on a kind of value that its trait is not of. */
  private String count(Trait trait) {
    String among = "true";
    if (trait.appliesTo(Kind.TEXT) != trait.appliesTo(Kind.FRACTION)) {
      among = trait.appliesTo(Kind.TEXT) ? "is_text" : "not is_text";
    }
    return "sum(case when %s and %s then n else 0 end)"
        .formatted(among, trait.condition(measures.sql(), "v"));
  }

  private Map<String, List<String>> cells() {
    return Map.of(
        "col",
        IntStream.range(0, measures.columns().size()).mapToObj(String::valueOf).toList(),
        "v",
        each((name, kind) -> measures.remembered(name)),
        "size",
        each((name, kind) -> kind.isNumber() ? measures.size(name) : "cast(null as double)"),
        "is_text",
        each((name, kind) -> String.valueOf(kind == Kind.TEXT)));
  }

  private List<String> each(BiFunction<String, Kind, String> expression) {
    return measures.columns().stream()
        .map(column -> expression.apply(column.name(), Kind.of(column.type())))
        .toList();
  }
}
