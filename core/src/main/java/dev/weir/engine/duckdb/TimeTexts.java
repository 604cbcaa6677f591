package dev.weir.engine.duckdb;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads dates and times as DuckDB prints them. Those that ISO 8601 writes otherwise give nothing:
 * infinity, years before 1 or after 9999, and 24:00:00.
 */
final class TimeTexts {
  private TimeTexts() {}

  static Optional<LocalDate> date(String text) {
    return parse(text, LocalDate::parse);
  }

  static Optional<LocalTime> time(String text) {
    return parse(text, LocalTime::parse);
  }

  static Optional<LocalDateTime> timestamp(String text) {
    return parse(text, LocalDateTime::parse);
  }

  static Optional<OffsetDateTime> timestampWithZone(String text) {
    return parse(text, OffsetDateTime::parse);
  }

  private static <T> Optional<T> parse(String text, Function<String, T> parser) {
    try {
      return Optional.of(parser.apply(text.replace(' ', 'T')));
    } catch (DateTimeParseException outOfRange) {
      return Optional.empty();
    }
  }
}
