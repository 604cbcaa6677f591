package dev.weir.project.yaml;

import dev.weir.base.Age;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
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
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final int LAST_YEAR = 9999;

  private Times() {}

  public static Age age(Yaml written) {
    return Age.parse(written.text()).orElseThrow(() -> written.invalid(Age.EXPECTED).toException());
  }

  /** A date with or without a time. Where no offset is written, it is in UTC. */
  public static Instant instant(Yaml written) {
    return in(ZoneOffset.UTC, written).toInstant();
  }

  /** The same in a zone, whose clocks are meant where no offset is written. */
  public static ZonedDateTime in(ZoneId zone, Yaml written) {
    try {
      TemporalAccessor parsed = FORM.parse(written.text().strip());
      if (Math.abs(parsed.get(ChronoField.YEAR)) > LAST_YEAR) {
        throw new DateTimeParseException("The year is too far off", written.text(), 0);
      }
      return parsed.isSupported(ChronoField.OFFSET_SECONDS)
          ? OffsetDateTime.from(parsed).atZoneSameInstant(zone)
          : LocalDateTime.from(parsed).atZone(zone);
    } catch (DateTimeParseException malformed) {
      throw written
          .invalid("a date such as 2026-01-31, with or without a time")
          .toException(malformed);
    }
  }
}
