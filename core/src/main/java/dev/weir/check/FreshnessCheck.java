package dev.weir.check;

import static dev.weir.base.LoadMarks.LOADED_AT;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.project.manifest.Freshness;
import dev.weir.project.manifest.Source;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Measures how old a source's newest row is, and holds that against its limits. */
public final class FreshnessCheck {

  private FreshnessCheck() {}

  /**
   * @param newest empty if the source has no row
   * @param finding empty if the source is fresh
   */
  public record Outcome(Optional<Instant> newest, Optional<Finding> finding) {}

  /** {@code rendered} is the source's {@code loaded_at_query}, if it has one. */
  public static Outcome run(
      Source source, Optional<String> rendered, Instant now, Session session) {
    String query =
        rendered
            .map(text -> "select " + Sql.enclosed(text))
            .orElseGet(() -> query(source, session.dialect()));
    Optional<Instant> newest =
        Optional.ofNullable(session.typedRows(query).values().get(0).get(0))
            .map(FreshnessCheck::instant);
    Freshness limits = source.freshness();
    return new Outcome(
        newest,
        breach(source, limits.errorAfter(), Finding.Severity.HOLD, newest, now)
            .or(() -> breach(source, limits.warnAfter(), Finding.Severity.WARN, newest, now)));
  }

  private static String query(Source source, SqlDialect dialect) {
    String field =
        source
            .freshness()
            .loadedAtField()
            .or(() -> source.load().map(load -> LOADED_AT))
            .orElseThrow(
                () ->
                    Problem.of(ErrorCode.INVALID_CONFIG, "Nothing says when its rows arrived.")
                        .withHint("Give the source a loaded_at_field or a loaded_at_query.")
                        .toException());
    return "select max(%s) from %s where %s"
        .formatted(
            Sql.enclosed(field),
            source.externalLocation().orElse(dialect.relation(source.relation())),
            Sql.enclosed(source.freshness().filter().orElse("true")));
  }

  /** As in dbt, a time with no zone is in UTC. */
  private static Instant instant(Object value) {
    if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    if (value instanceof LocalDateTime time) {
      return time.toInstant(ZoneOffset.UTC);
    }
    if (value instanceof LocalDate day) {
      return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    throw Problem.of(
            ErrorCode.INVALID_CONFIG, "Its newest row is from '%s', which is no timestamp.", value)
        .withHint("Cast it, as in loaded_at_field: \"received::timestamp\".")
        .toException();
  }

  private static Optional<Finding> breach(
      Source source,
      Optional<Freshness.Age> limit,
      Finding.Severity severity,
      Optional<Instant> newest,
      Instant now) {
    return limit
        .filter(age -> newest.isEmpty() || newest.get().plus(age.duration()).isBefore(now))
        .map(
            age -> {
              String period = age.period().name().toLowerCase(Locale.ROOT);
              String message =
                  newest
                      .map(
                          time ->
                              "Its newest row, from %s, is more than %d %s old."
                                  .formatted(
                                      time.truncatedTo(ChronoUnit.SECONDS),
                                      age.count(),
                                      Phrases.plural(age.count(), period)))
                      .orElse("It has no rows with a time.");
              return Finding.of(source.name(), "freshness", severity, message, null);
            });
  }
}
