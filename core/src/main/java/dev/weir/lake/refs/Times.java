package dev.weir.lake.refs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the commit that was the newest at a time. */
public final class Times {
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ]([\\d:.]+) ?(?:UTC|(Z|[+-][\\d:]+))?)?");

  private Times() {}

  /**
   * Reads an ISO 8601 date or time. One with no offset is in UTC, and a date is its first instant.
   */
  public static Optional<Instant> parse(String text) {
    Matcher parts = TIME.matcher(text.toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      String clock = parts.group(2) == null ? "00:00" : parts.group(2);
      ZoneOffset offset = parts.group(3) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(3));
      return Optional.of(LocalDateTime.parse(parts.group(1) + "T" + clock).toInstant(offset));
    } catch (DateTimeException impossible) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' is not a valid time.", text)
          .withHint("Write it like 2026-03-01, 2026-03-01T14:30:00Z or '2026-03-01 15:30+01:00'.")
          .toException(impossible);
    }
  }

  /** When a run began, as its id says. */
  static Optional<Instant> startOf(String run) {
    if (!run.matches(Names.RUN)) {
      return Optional.empty();
    }
    try {
      DateTimeFormatter form = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT);
      return Optional.of(
          LocalDateTime.parse(run.substring(0, run.lastIndexOf('-')), form)
              .toInstant(ZoneOffset.UTC));
    } catch (DateTimeException noRunsId) {
      return Optional.empty();
    }
  }

  /** The commit that a line stood at. Before a branch was made, that is main's. */
  public static long commitAt(Refs refs, Line line, Instant time) {
    Commit before = null;
    for (Commit commit : refs.commits(line.id())) {
      if (commit.time().isAfter(time)) {
        return parentOf(refs, commit, before, time);
      }
      before = commit;
    }
    return before == null ? 0 : before.id();
  }

  private static long parentOf(Refs refs, Commit next, @Nullable Commit before, Instant time) {
    if (next.id() == next.line()) {
      return commitAt(refs, Line.MAIN, time);
    }
    if (next.parent() == 0) {
      throw Problem.of(ErrorCode.STATE_NOT_FOUND, "Nothing had been published by %s.", time)
          .withHint("The lake's first commit was at " + next.time() + ".")
          .toException();
    }
    if (before == null || before.id() != next.parent()) {
      throw refs.expired("The state at " + time, next.line());
    }
    return before.id();
  }
}
