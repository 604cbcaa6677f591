package dev.weir.project.yaml;

import dev.weir.base.Age;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads dates and times. */
public final class Times {
  private static final DateTimeFormatter FORM =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' '][XXX][XX][X]")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  public static Age age(Yaml written) {
    return Age.parse(written.text()).orElseThrow(() -> written.invalid(Age.EXPECTED).toException());
  }

  /** A date with or without a time. Where no offset is written, it is in UTC. */
  public static Instant instant(Yaml written) {
    try {
      return OffsetDateTime.parse(written.text().strip(), FORM).toInstant();
    } catch (DateTimeParseException malformed) {
      throw written
          .invalid("a date such as 2026-01-31, with or without a time")
          .toException(malformed);
    }
  }
}
