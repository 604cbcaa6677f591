package dev.weir.model.incremental;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.context.Batch;
import dev.weir.project.manifest.Incremental.Microbatch;
import dev.weir.project.settings.RunFlags;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts time into a microbatch model's batches, in UTC. */
public record BatchCalendar(Microbatch settings, RunFlags flags, Instant now) {
  /** More than eleven years of hours. */
  private static final long MOST_BATCHES = 100_000;

  /** The batches of a first build or a full refresh. */
  public List<Batch> all() {
    return from(flags.eventTimeStart().map(this::floor).orElse(floor(settings.begin())));
  }

  /** The batches of a later run: the one in progress, and those that it looks back on. */
  public List<Batch> latest() {
    return from(
        flags
            .eventTimeStart()
            .map(this::floor)
            .orElse(later(floor(settings.begin()), end().minus(settings.lookback() + 1L, unit()))));
  }

  /** The batches that reach beyond a moment. */
  public List<Batch> since(Instant moment) {
    return moment.isBefore(until())
        ? from(later(floor(settings.begin()), floor(moment)))
        : List.of();
  }

  /** Whether the command names the range of time to build. */
  public boolean isBounded() {
    return flags.eventTimeStart().isPresent() || flags.eventTimeEnd().isPresent();
  }

  public BatchCalendar unbounded() {
    return new BatchCalendar(settings, RunFlags.NONE, now);
  }

  /** The end of the last batch. */
  public Instant until() {
    return instant(end());
  }

  Instant begin() {
    return instant(floor(settings.begin()));
  }

  /** The batch that a moment lies in. */
  Batch at(Instant moment) {
    return batch(floor(moment), 0);
  }

  private Batch batch(LocalDateTime from, int index) {
    String id = DateTimeFormatter.ofPattern(idPattern(), Locale.ROOT).format(from);
    return new Batch(id, instant(from), instant(from.plus(1, unit())), index);
  }

  private static LocalDateTime later(LocalDateTime one, LocalDateTime other) {
    return one.isAfter(other) ? one : other;
  }

  /** There is always one batch, from which the table gets its columns. */
  private List<Batch> from(LocalDateTime start) {
    long count = Math.max(1, unit().between(start, end()));
    if (count > MOST_BATCHES) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED,
              "From %s on there are %d batches, and one run builds at most %d.",
              start.toLocalDate(),
              count,
              MOST_BATCHES)
          .withHint("Set a later begin or a larger batch_size.")
          .toException();
    }
    List<Batch> batches = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      batches.add(batch(start.plus(index, unit()), index));
    }
    return batches;
  }

  private LocalDateTime end() {
    Instant end = flags.eventTimeEnd().orElse(now);
    LocalDateTime floor = floor(end);
    return instant(floor).equals(end) ? floor : floor.plus(1, unit());
  }

  private LocalDateTime floor(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    return switch (settings.batchSize()) {
      case HOUR, DAY -> time.truncatedTo(unit());
      case MONTH -> time.toLocalDate().withDayOfMonth(1).atStartOfDay();
      case YEAR -> time.toLocalDate().withDayOfYear(1).atStartOfDay();
    };
  }

  private ChronoUnit unit() {
    return settings.batchSize().unit();
  }

  private String idPattern() {
    return switch (settings.batchSize()) {
      case HOUR -> "uuuuMMdd'T'HH";
      case DAY -> "uuuuMMdd";
      case MONTH -> "uuuuMM";
      case YEAR -> "uuuu";
    };
  }

  private static Instant instant(LocalDateTime time) {
    return time.toInstant(ZoneOffset.UTC);
  }
}
