package dev.weir.jinja.library;

import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times in ISO 8601, as Python writes and reads them. */
final class IsoText {
  static final String OFFSET = "Z|[-+]\\d\\d(?::?[0-5]\\d){0,2}";

  private static final String DATE = "(\\d{4})(-?)(?:(\\d\\d)\\2(\\d\\d)|W(\\d\\d)(?:\\2(\\d))?)";
  private static final String TIME =
      "T?(\\d\\d)(?:(:?)(\\d\\d)(?:\\2(\\d\\d)(?:[.,](\\d+))?)?)? ?(" + OFFSET + ")?";

  private IsoText() {}

  static String time(LocalTime time, String precision) {
    String full =
        padded(time.getHour(), 2)
            + ":"
            + padded(time.getMinute(), 2)
            + ":"
            + padded(time.getSecond(), 2)
            + "."
            + padded(time.getNano() / 1000, 6);
    int length =
        switch (precision) {
          case "hours" -> 2;
          case "minutes" -> 5;
          case "seconds" -> 8;
          case "milliseconds" -> 12;
          case "microseconds" -> 15;
          case "auto" -> time.getNano() == 0 ? 8 : 15;
          default -> throw new TemplateException("unknown timespec " + Values.repr(precision));
        };
    return full.substring(0, length);
  }

  static String offset(ZoneOffset offset) {
    return offset.equals(ZoneOffset.UTC) ? "+00:00" : offset.getId();
  }

  static String padded(long number, int width) {
    return Text.repeat("0", width - Long.toString(number).length()) + number;
  }

  static DateTimeValue readDateTime(String text) {
    String time = match(DATE + "(?:.(.+))?", text).group(7);
    LocalDate date =
        readDate(time == null ? text : text.substring(0, text.length() - time.length() - 1));
    return (time == null ? TimeValue.MIDNIGHT : readTime(time)).on(date);
  }

  static LocalDate readDate(String text) {
    MatchResult date = match(DATE, text);
    return date.group(5) == null
        ? DateValue.of(number(date, 1, 0), number(date, 3, 0), number(date, 4, 0))
        : weekDate(number(date, 1, 0), number(date, 5, 0), number(date, 6, 1));
  }

  static LocalDate weekDate(long year, long week, long day) {
    // The fourth of January is always in week 1.
    LocalDate base = DateValue.of(year, 1, 4);
    int weeks = (int) base.range(IsoFields.WEEK_OF_WEEK_BASED_YEAR).getMaximum();
    return base.plusWeeks(DateValue.within("week", week, 1, weeks) - 1L)
        .with(DayOfWeek.of(DateValue.within("weekday", day, 1, 7)));
  }

  static TimeValue readTime(String text) {
    MatchResult time = match(TIME, text);
    return new TimeValue(
        TimeValue.of(
            number(time, 1, 0), number(time, 3, 0), number(time, 4, 0), micros(time.group(5))),
        readZone(time.group(6)));
  }

  /** The microseconds in the digits after a decimal point. */
  static long micros(@Nullable String fraction) {
    return fraction == null ? 0 : Long.parseLong((fraction + "00000").substring(0, 6));
  }

  /** The zone of a text that matches {@link #OFFSET}. */
  static @Nullable Zone readZone(@Nullable String offset) {
    try {
      return offset == null ? null : Zone.fixed(ZoneOffset.of(offset.toUpperCase(Locale.ROOT)));
    } catch (DateTimeException invalid) {
      throw new TemplateException("invalid offset " + Values.repr(offset));
    }
  }

  private static long number(MatchResult match, int group, long fallback) {
    return match.group(group) == null ? fallback : Long.parseLong(match.group(group));
  }

  private static MatchResult match(String form, String text) {
    Matcher matcher = Pattern.compile(form).matcher(text);
    if (!matcher.matches()) {
      throw new TemplateException("invalid isoformat string: " + Values.repr(text));
    }
    return matcher;
  }
}
