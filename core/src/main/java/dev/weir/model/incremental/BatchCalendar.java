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
            .orElse(end().minus(settings.lookback() + 1L, unit())));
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
    DateTimeFormatter id = DateTimeFormatter.ofPattern(idPattern(), Locale.ROOT);
    List<Batch> batches = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      LocalDateTime from = start.plus(index, unit());
      batches.add(new Batch(id.format(from), instant(from), instant(from.plus(1, unit())), index));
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
    return switch (settings.batchSize()) {
      case HOUR -> ChronoUnit.HOURS;
      case DAY -> ChronoUnit.DAYS;
      case MONTH -> ChronoUnit.MONTHS;
      case YEAR -> ChronoUnit.YEARS;
    };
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
