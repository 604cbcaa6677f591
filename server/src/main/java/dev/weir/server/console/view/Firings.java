package dev.weir.server.console.view;

import dev.weir.base.Slot;
import dev.weir.lake.jobs.Firing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** How the pages word and draw the firings of a job. */
public final class Firings {
  private static final Duration LONGEST_IN_SECONDS = Duration.ofMinutes(3);

  private Firings() {}

  /**
   * A time or a window on the clock of the job's zone, with no date twice and no needless midnight.
   */
  public static String slot(Slot slot, ZoneId zone) {
    LocalDateTime start = LocalDateTime.ofInstant(slot.start(), zone);
    LocalDateTime end = LocalDateTime.ofInstant(slot.end(), zone);
    if (!slot.isWindow()) {
      return Show.minute(slot.start(), zone);
    }
    if (start.toLocalTime().equals(LocalTime.MIDNIGHT)
        && end.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return start.toLocalDate() + " to " + end.toLocalDate();
    }
    String lastDay = end.toLocalDate().equals(start.toLocalDate()) ? "" : end.toLocalDate() + " ";
    return start.toLocalDate() + " " + start.toLocalTime() + " to " + lastDay + end.toLocalTime();
  }

  /** {@code met} or {@code missed}; empty while there is still time, and without an SLA. */
  public static String punctuality(Firing firing, Instant now) {
    if (firing.deadline() == null) {
      return "";
    }
    if (Objects.requireNonNullElse(firing.publishedAt(), now).isAfter(firing.deadline())) {
      return "missed";
    }
    return firing.publishedAt() == null ? "" : "met";
  }

  /**
   * How long each firing with an SLA took to publish, or has taken so far. They come newest first.
   */
  public static Optional<Chart> delays(List<Firing> firings, ZoneId zone, Instant now) {
    List<Firing> judged =
        IntStream.range(0, firings.size())
            .mapToObj(index -> firings.get(firings.size() - 1 - index))
            .filter(firing -> !punctuality(firing, now).isEmpty())
            .toList();
    List<Long> milliseconds =
        judged.stream()
            .map(
                firing ->
                    Duration.between(
                        firing.dueAt(), Objects.requireNonNullElse(firing.publishedAt(), now)))
            .map(delay -> Math.max(0, delay.toMillis()))
            .toList();
    boolean areShort =
        milliseconds.stream().allMatch(delay -> delay < LONGEST_IN_SECONDS.toMillis());
    double unit = areShort ? 1_000 : 60_000;
    List<Double> delays = milliseconds.stream().map(delay -> delay / unit).toList();
    List<Integer> missed =
        IntStream.range(0, judged.size())
            .filter(index -> punctuality(judged.get(index), now).equals("missed"))
            .boxed()
            .toList();
    List<String> labels =
        judged.stream().map(firing -> Show.minute(firing.slot().start(), zone)).toList();
    return Optional.of(
            Chart.of(
                    Chart.Type.BAR,
                    (areShort ? "Seconds" : "Minutes") + " from due to published",
                    labels,
                    delays)
                .marking(missed))
        .filter(chart -> !judged.isEmpty());
  }
}
