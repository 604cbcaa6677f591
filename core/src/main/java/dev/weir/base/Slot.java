package dev.weir.base;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * The time that a job's firing stands for: a moment, or a window that leaves its end out. Both are
 * kept to the millisecond.
 */
public record Slot(Instant start, Instant end) implements Comparable<Slot> {
  public Slot {
    start = start.truncatedTo(ChronoUnit.MILLIS);
    end = end.truncatedTo(ChronoUnit.MILLIS);
  }

  public static Slot at(Instant moment) {
    return new Slot(moment, moment);
  }

  public boolean isWindow() {
    return end.isAfter(start);
  }

  public boolean overlaps(Slot other) {
    return start.isBefore(other.end) && other.start.isBefore(end);
  }

  /** As {@code --for} takes it: a time of ISO 8601, or two with a slash between them. */
  public String text(ZoneId zone) {
    String first = start.atZone(zone).toOffsetDateTime().toString();
    return isWindow() ? first + "/" + end.atZone(zone).toOffsetDateTime() : first;
  }

  @Override
  public int compareTo(Slot other) {
    return start.equals(other.start) ? end.compareTo(other.end) : start.compareTo(other.start);
  }
}
