package dev.weir.load.guard;

import java.util.Map;
import java.util.NavigableMap;

/** The hours of some rows, but for a twentieth at each end, which may be stragglers. */
record Span(long first, long last) {
  static Span of(Batch batch) {
    return of(batch.hours());
  }

  static Span of(NavigableMap<Long, Long> hours) {
    long stragglers = Timeline.total(hours) / 20;
    return new Span(after(hours, stragglers), after(hours.descendingMap(), stragglers));
  }

  private static long after(NavigableMap<Long, Long> hours, long skipped) {
    long seen = 0;
    for (Map.Entry<Long, Long> hour : hours.entrySet()) {
      seen += hour.getValue();
      if (seen > skipped) {
        return hour.getKey();
      }
    }
    return hours.lastKey();
  }

  long firstDay() {
    return Grain.DAY.period(first);
  }

  long lastDay() {
    return Grain.DAY.period(last);
  }

  boolean overlaps(Span other) {
    return first <= other.last && other.first <= last;
  }
}
