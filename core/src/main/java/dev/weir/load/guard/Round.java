package dev.weir.load.guard;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The batches of one period: those whose days overlap. */
final class Round {
  private final List<Batch> batches = new ArrayList<>();
  private long firstDay = Long.MAX_VALUE;
  private long lastDay = Long.MIN_VALUE;

  void add(Batch batch, Span span) {
    batches.add(batch);
    firstDay = Math.min(firstDay, span.firstDay());
    lastDay = Math.max(lastDay, span.lastDay());
  }

  /** In the order in which they came. */
  List<Batch> batches() {
    return batches;
  }

  long rows() {
    return batches.stream().mapToLong(Batch::rows).sum();
  }

  Batch largest() {
    return Collections.max(batches, Comparator.comparingLong(Batch::rows));
  }

  /** The rows of all its batches by day, as if one file had brought them. */
  Batch merged() {
    NavigableMap<Long, Long> days = new TreeMap<>();
    for (Batch batch : batches) {
      Grain.DAY
          .count(batch.hours())
          .forEach((day, rows) -> days.merge(Grain.DAY.start(day), rows, Long::sum));
    }
    List<String> excused = batches.stream().flatMap(batch -> batch.excused().stream()).toList();
    return Batch.counted(Timeline.total(days), days, Map.of()).accepted(excused);
  }

  long firstDay() {
    return firstDay;
  }

  long lastDay() {
    return lastDay;
  }

  /** Whether it is one day, on which a member may close without doing so again. */
  boolean isHoliday() {
    LocalDate date = Grain.DAY.firstDay(firstDay);
    return firstDay == lastDay && (Holidays.isFree(date) || Holidays.isStill(date));
  }

  /** Whether one run brought all of its batches. */
  boolean cameTogether() {
    return batches.stream().skip(1).allMatch(Batch::joined);
  }
}
