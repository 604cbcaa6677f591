package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.guard.Batch.Content;
import dev.weir.load.guard.Batch.Order;
import dev.weir.load.guard.ColumnSummary.Extremes;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.rows.RawTable;
import dev.weir.write.TemporaryTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Summarises batches from a bounded sample of their rows. */
final class Survey {
  private static final int MOST_COLUMNS = 200;
  private static final int MOST_ORDERED = 10;
  private static final int FEWEST_ROWS = 300;
  private static final int FEWEST_CELLS = 30_000;
  private static final int MOST_CELLS = 300_000;

  /** Between those limits, one value in so many is sampled. */
  private static final int THINNING = 500;

  private final Session session;
  private final LoadDialect sql;
  private final Measures measures;
  private final Arrivals arrivals;
  private final Optional<TimeColumn> time;
  private final List<Column> columns;
  private final List<Kind> kinds;

  Survey(Session session, Arrivals arrivals, Optional<TimeColumn> time) {
    this.session = session;
    this.arrivals = arrivals;
    this.time = time;
    this.columns = arrivals.columns().stream().limit(MOST_COLUMNS).toList();
    this.sql = session.loadDialect();
    this.measures = new Measures(sql, columns);
    this.kinds = columns.stream().map(column -> Kind.of(column.type())).toList();
  }

  /**
   * A batch for each part.
   *
   * @param history if it has batches, no stray number is missed
   */
  List<Batch> batches(List<Part> parts, History history) {
    boolean judged = !history.batches().isEmpty();
    List<Part> filled = parts.stream().filter(part -> part.rows() > 0).toList();
    Map<Integer, Content> contents = Map.of();
    Map<Integer, Map<String, ColumnSummary>> summaries = new HashMap<>();
    Map<Integer, List<Order>> orders = Map.of();
    if (!filled.isEmpty()) {
      contents = Contents.of(session, arrivals, filled);
      long[] steps = steps(filled);
      Map<Bounds.Place, Extremes> extremes =
          judged && Arrays.stream(steps).anyMatch(step -> step > 1)
              ? new Bounds(session, measures, arrivals.counted()).after(history)
              : Map.of();
      try (TemporaryTable sample = TemporaryTable.of(session, "sample", sample(parts, steps))) {
        for (Census.Cell cell : new Census(measures).of(session, sample.name())) {
          String name = columns.get(cell.column()).name();
          Extremes whole = extremes.get(new Bounds.Place(parts.get(cell.part()).delivery(), name));
          summaries
              .computeIfAbsent(cell.part(), unused -> new LinkedHashMap<>())
              .put(name, cell.summary(kinds.get(cell.column()), whole));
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
              List.of(),
              index > 0 || !judged));
    }
    return batches;
  }

  /** For each delivery, of how many rows one is sampled. */
  private long[] steps(List<Part> parts) {
    long cells = parts.stream().mapToLong(Part::rows).sum() * columns.size();
    long budget = Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, cells / THINNING));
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
          where %s and %s)
        join (values %s) as parts(__weir_part, __weir_of, __weir_from, __weir_until) on %s"""
        .formatted(
            sql.identifiers(columns.stream().map(Column::name).toList()),
            whole ? "0" : hour,
            arrivals.readable(),
            RawTable.among(parts.stream().map(Part::delivery).toList()),
            sql.oneIn(RawTable.ROW, Arrays.stream(steps).boxed().toList(), DELIVERY),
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

      for (int index = 0; index < names.size(); index++) {
        for (String second : names.subList(index + 1, names.size())) {
          pairs.add(new Order(names.get(index), second, 0, 0));
          counts.add(
              "count_if(%1$s > %2$s)::bigint, count_if(%1$s < %2$s)::bigint"
                  .formatted(measures.position(names.get(index)), measures.position(second)));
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
