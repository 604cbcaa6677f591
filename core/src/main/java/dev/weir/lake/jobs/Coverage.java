package dev.weir.lake.jobs;

import dev.weir.base.Slot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The time that a job's published windows cover. Windows that touch are kept as one span, so it
 * does not grow with them, and it holds when the length of the windows is changed.
 */
public final class Coverage {
  private final JobRows rows;

  Coverage(JobRows rows) {
    this.rows = rows;
  }

  /** In order, and none touches another. */
  public List<Slot> spans() {
    return rows.list(
        "SELECT starts, ends FROM weir_windows WHERE", "ORDER BY starts", JobRows::slot);
  }

  /** The parts of a window that are not covered, in order. */
  public List<Slot> gaps(Slot window) {
    return gaps(window, touching(window));
  }

  /** The same for spans that have been read, in the order of their starts. */
  public static List<Slot> gaps(Slot window, List<Slot> spans) {
    List<Slot> gaps = new ArrayList<>();
    Instant from = window.start();
    for (Slot span : spans) {
      if (span.overlaps(window)) {
        if (span.start().isAfter(from)) {
          gaps.add(new Slot(from, span.start()));
        }
        from = span.end().isAfter(from) ? span.end() : from;
      }
    }
    if (from.isBefore(window.end())) {
      gaps.add(new Slot(from, window.end()));
    }
    return gaps;
  }

  void add(Slot window) {
    if (window.isWindow()) {
      Instant start = window.start();
      Instant end = window.end();
      for (Slot span : take(window)) {
        start = span.start().isBefore(start) ? span.start() : start;
        end = span.end().isAfter(end) ? span.end() : end;
      }
      insert(new Slot(start, end));
    }
  }

  void remove(Slot window) {
    if (window.isWindow()) {
      take(window).forEach(span -> gaps(span, List.of(window)).forEach(this::insert));
    }
  }

  private List<Slot> touching(Slot window) {
    return rows.list(
        "SELECT starts, ends FROM weir_windows WHERE ends >= ? AND starts <= ? AND",
        "ORDER BY starts",
        JobRows::slot,
        window.start(),
        window.end());
  }

  private List<Slot> take(Slot window) {
    List<Slot> spans = touching(window);
    spans.forEach(
        span -> rows.change("DELETE FROM weir_windows WHERE starts = ? AND", span.start()));
    return spans;
  }

  private void insert(Slot span) {
    rows.insert(
        "INSERT INTO weir_windows (starts, ends, scope, job) VALUES (?, ?, ?, ?)",
        span.start(),
        span.end());
  }
}
