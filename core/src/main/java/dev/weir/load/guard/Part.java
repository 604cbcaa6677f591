package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.Session;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that make one batch: those of a delivery, from one hour up to another.
 *
 * @param hours how many of the rows each hour has
 */
record Part(int delivery, long rows, NavigableMap<Long, Long> hours, long from, long until) {
  static final int MOST_AT_FIRST = 24;

  /** Counts every row. Each delivery is one part. */
  static List<Part> count(Session session, Arrivals arrivals, Optional<TimeColumn> time) {
    long[] rows = new long[arrivals.deliveries().size()];
    List<NavigableMap<Long, Long>> hours =
        Stream.<NavigableMap<Long, Long>>generate(TreeMap::new).limit(rows.length).toList();
    String query =
        "select delivery, %s, sum(n)::bigint from (select %s as delivery, %s as k, count(*) as n from (%s) group by 1, 2) group by 1, 2"
            .formatted(
                time.map(column -> column.hour("k")).orElse("null"),
                DELIVERY,
                time.map(TimeColumn::key).orElse("null"),
                arrivals.counted());
    record Count(int delivery, @Nullable Long hour, long rows) {}
    for (Count count :
        session.list(
            query,
            row ->
                new Count(
                    (int) row.number(0),
                    row.textOrNull(1) == null ? null : row.number(1),
                    row.number(2)))) {
      rows[count.delivery] += count.rows;
      if (count.hour != null) {
        hours.get(count.delivery).put(count.hour, count.rows);
      }
    }
    return IntStream.range(0, rows.length)
        .mapToObj(
            number ->
                new Part(
                    number,
                    rows[number],
                    Timeline.total(hours.get(number)) * 2 < rows[number]
                        ? new TreeMap<>()
                        : hours.get(number),
                    Long.MIN_VALUE,
                    Long.MAX_VALUE))
        .sorted(inTime())
        .toList();
  }

  /** The latest batches of a first load: its deliveries if they are enough, else their periods. */
  static List<Part> ofFirstLoad(List<Part> deliveries) {
    List<Part> parts = deliveries.stream().filter(part -> part.rows > 0).toList();
    if (parts.size() < History.FEWEST && parts.stream().noneMatch(part -> part.hours.isEmpty())) {
      NavigableMap<Long, Long> all = new TreeMap<>();
      parts.forEach(
          part ->
              Timeline.body(part.hours).forEach((hour, rows) -> all.merge(hour, rows, Long::sum)));
      List<Part> whole = parts;
      parts =
          Stream.of(Grain.MONTH, Grain.WEEK, Grain.DAY, Grain.HOUR)
              .filter(grain -> grain.count(all).size() >= History.FEWEST)
              .findFirst()
              .map(
                  grain ->
                      whole.stream().flatMap(part -> part.split(grain)).sorted(inTime()).toList())
              .orElse(whole);
    }
    return parts.subList(Math.max(0, parts.size() - MOST_AT_FIRST), parts.size());
  }

  /** The same without their times, in the order of their deliveries. */
  static List<Part> timeless(List<Part> parts) {
    return parts.stream()
        .map(part -> new Part(part.delivery, part.rows, new TreeMap<>(), part.from, part.until))
        .sorted(Comparator.comparingInt(Part::delivery))
        .toList();
  }

  /** How many rows they have in each hour together. */
  static NavigableMap<Long, Long> hours(List<Part> parts) {
    NavigableMap<Long, Long> all = new TreeMap<>();
    parts.forEach(part -> part.hours.forEach((hour, rows) -> all.merge(hour, rows, Long::sum)));
    return all;
  }

  boolean isWhole() {
    return from == Long.MIN_VALUE;
  }

  /** Words to follow the delivery's name, if this is only a part of it. */
  String period() {
    return isWhole()
        ? ""
        : ", in %s,"
            .formatted(Grain.DAY.label(Grain.DAY.period(from), Grain.DAY.period(until - 1)));
  }

  private Stream<Part> split(Grain grain) {
    return grain.count(Timeline.body(hours)).entrySet().stream()
        .map(
            period -> {
              long start = grain.start(period.getKey());
              long end = grain.start(period.getKey() + 1);
              return new Part(
                  delivery,
                  period.getValue(),
                  new TreeMap<>(hours.subMap(start, true, end, false)),
                  start,
                  end);
            });
  }

  /** The names of files need not follow their times. */
  private static Comparator<Part> inTime() {
    return Comparator.comparingLong(
        part -> part.hours.isEmpty() ? Long.MAX_VALUE : Timeline.body(part.hours).lastKey());
  }
}
