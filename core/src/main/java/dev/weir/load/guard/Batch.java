package dev.weir.load.guard;

import dev.weir.project.loads.Guard;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The summary of one delivery, or of one period of a first load. It is stored as JSON.
 *
 * @param name the delivery's
 * @param hours the number of rows in each hour of event time, counted from 1970
 * @param orders for pairs of columns, how their values compare within a row
 * @param excused the checks that must not learn from this batch
 * @param joined whether the run that brought it also brought the batch before it
 */
record Batch(
    String name,
    long rows,
    NavigableMap<Long, Long> hours,
    Content content,
    Map<String, ColumnSummary> columns,
    List<Order> orders,
    List<String> excused,
    boolean joined) {
  /**
   * What identifies a delivery's rows, whatever their order.
   *
   * @param sketch the smallest hashes of its distinct rows, ascending
   * @param repeats the rows that equal an earlier one, out of those that were counted
   */
  record Content(List<Long> sketch, Share repeats) {
    static final Content NONE = new Content(List.of(), new Share(0, 0));
  }

  /** In how many rows the first column is the greater, and in how many the second. */
  record Order(String first, String second, long greater, long less) {}

  /** A batch whose rows were counted and not summarised. */
  static Batch counted(
      long rows, NavigableMap<Long, Long> hours, Map<String, ColumnSummary> columns) {
    return new Batch("", rows, hours, Content.NONE, columns, List.of(), List.of(), true);
  }

  Optional<ColumnSummary> column(String column) {
    return Optional.ofNullable(columns.get(column));
  }

  /** The value that each of its rows has in a column, nulls aside. */
  Optional<String> constant(String column) {
    ColumnSummary summary = columns.get(column);
    return summary != null && summary.values().size() == 1 && summary.isListed()
        ? Optional.of(summary.values().keySet().iterator().next())
        : Optional.empty();
  }

  /** Only what tells whose file it was, and how many rows it had at what times. */
  Batch outline() {
    Map<String, ColumnSummary> constants = new LinkedHashMap<>();
    for (String column : columns.keySet()) {
      constant(column).ifPresent(value -> constants.put(column, ColumnSummary.only(value)));
    }
    Content repeats = new Content(List.of(), content.repeats());
    return new Batch("", rows, hours, repeats, constants, List.of(), excused, joined);
  }

  /** A column's numbers, unless they have both signs and so no steady size. */
  Optional<ColumnSummary.Numbers> magnitudes(String column) {
    return column(column)
        .filter(each -> each.share(Trait.NEGATIVE).value() < 0.1)
        .map(ColumnSummary::numbers);
  }

  /** Whether the guards may learn from one of its columns. */
  boolean teaches(String column) {
    return excused.isEmpty() || excused.stream().noneMatch(check -> covers(check, column));
  }

  private static boolean covers(String check, String column) {
    // Whatever was wrong with a column shows in several of its statistics.
    return check.endsWith(":" + column)
        || (check.startsWith(Guard.SWAPPED_COLUMNS.key())
            && (check.contains(":" + column + ",") || check.endsWith("," + column)));
  }

  /** The share of its rows that are no repeats. */
  double distinctShare() {
    return 1 - content.repeats().value();
  }

  /** The batch once another follows it: ids and free text need not be kept. */
  Batch followedBy(Batch next) {
    Map<String, ColumnSummary> kept = new LinkedHashMap<>();
    columns.forEach(
        (column, summary) ->
            kept.put(
                column,
                summary.withoutSingles(
                    next.column(column).map(each -> each.values().keySet()).orElse(Set.of()))));
    return new Batch(name, rows, hours, content, kept, orders, excused, joined);
  }

  boolean hasRowsOf(Batch other) {
    return rows == other.rows && content.equals(other.content);
  }

  boolean isDated() {
    return !hours.isEmpty();
  }

  /** The batch without the times outside an era. Its rows all still count. */
  Batch within(Era era) {
    NavigableMap<Long, Long> kept =
        new TreeMap<>(hours.subMap(era.first(), true, era.last(), true));
    return new Batch(name, rows, kept, content, columns, orders, excused, joined);
  }

  Batch timeless() {
    return new Batch(name, rows, new TreeMap<>(), content, columns, orders, excused, joined);
  }

  /** The batch as it enters the history. */
  Batch accepted(List<String> checks) {
    return new Batch(name, rows, Timeline.bounded(hours), content, columns, orders, checks, joined);
  }
}
