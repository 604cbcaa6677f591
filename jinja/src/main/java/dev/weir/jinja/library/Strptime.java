package dev.weir.jinja.library;

import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code strptime}, in the C locale. */
final class Strptime {
  private static final List<String> MONTHS =
      Arrays.stream(Month.values()).map(Month::name).toList();
  private static final List<String> DAYS =
      Arrays.stream(DayOfWeek.values()).map(DayOfWeek::name).toList();

  private final List<Character> directives = new ArrayList<>();
  private final Map<Character, String> fields = new HashMap<>();

  private Strptime() {}

  static DateTimeValue parse(Parameters parameters) {
    String text = parameters.text("text");
    String format = parameters.text("format");
    Strptime parser = new Strptime();
    Matcher matcher =
        Pattern.compile(parser.pattern(format), Pattern.CASE_INSENSITIVE).matcher(text);
    if (!matcher.lookingAt() || matcher.end() < text.length()) {
      throw new TemplateException(
          "time data " + Values.repr(text) + " does not match format " + Values.repr(format));
    }
    for (int index = 0; index < parser.directives.size(); index++) {
      parser.fields.put(
          parser.directives.get(index), matcher.group(index + 1).strip().toUpperCase(Locale.ROOT));
    }
    return parser.time().on(parser.date());
  }

  private String pattern(String format) {
    StringBuilder pattern = new StringBuilder();
    for (int offset = 0; offset < format.length(); offset++) {
      char character = format.charAt(offset);
      if (Text.isSpace(character)) {
        pattern.append("\\s+");
        offset = Text.skipSpace(format, offset) - 1;
      } else if (character == '%') {
        pattern.append(directive(++offset < format.length() ? format.charAt(offset) : ' '));
      } else {
        pattern
            .append(character < 128 && !Character.isLetterOrDigit(character) ? "\\" : "")
            .append(character);
      }
    }
    return pattern.toString();
  }

  private String directive(char letter) {
    String expansion = Strftime.expansion(letter);
    if (letter == '%' || expansion != null) {
      return expansion == null ? "%" : pattern(expansion.replace("%e", "%d"));
    } else if (directives.contains(letter)) {
      throw new TemplateException("the format has %" + letter + " twice");
    }
    directives.add(letter);
    return "(" + form(letter) + ")";
  }

  private static String form(char letter) {
    return switch (letter) {
      case 'Y', 'G' -> "\\d{4}";
      case 'y' -> "\\d\\d";
      case 'm', 'I' -> "1[0-2]|0?[1-9]";
      case 'd' -> "3[01]|[12]\\d|[0 ]?[1-9]";
      case 'j' -> "36[0-6]|3[0-5]\\d|[012]?\\d?\\d";
      case 'H' -> "2[0-3]|[01]?\\d";
      case 'M', 'S' -> "[0-5]?\\d";
      case 'f' -> "\\d{1,6}";
      case 'U', 'W', 'V' -> "5[0-3]|[0-4]?\\d";
      case 'w' -> "[0-6]";
      case 'u' -> "[1-7]";
      case 'p' -> "AM|PM";
      case 'z' -> IsoText.OFFSET;
      case 'Z' -> "UTC|GMT";
      case 'A', 'B' -> String.join("|", letter == 'A' ? DAYS : MONTHS);
      case 'a', 'b' -> String.join("|", abbreviated(letter == 'a' ? DAYS : MONTHS));
      default ->
          throw new TemplateException("'" + letter + "' is a bad directive in a strptime format");
    };
  }

  private static List<String> abbreviated(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).toList();
  }

  private long number(char letter, long fallback) {
    String digits = fields.get(letter);
    return digits == null ? fallback : Long.parseLong(digits);
  }

  /** The number, from 1, of the name that a lower-case directive or its upper-case twin read. */
  private long named(char letter, List<String> names, long fallback) {
    String name = fields.getOrDefault(letter, fields.get(Character.toUpperCase(letter)));
    return name == null ? fallback : abbreviated(names).indexOf(name.substring(0, 3)) + 1;
  }

  private LocalDate date() {
    long year =
        number(
            'Y', fields.containsKey('y') ? 1969 + Math.floorMod(number('y', 0) - 69, 100) : 1900);
    long weekday =
        named('a', DAYS, number('u', fields.containsKey('w') ? (number('w', 0) + 6) % 7 + 1 : 0));
    LocalDate newYear = DateValue.of(year, 1, 1);
    if (fields.containsKey('G') || fields.containsKey('V')) {
      return IsoText.weekDate(number('G', 0), number('V', 0), weekday);
    } else if (fields.containsKey('j')) {
      return newYear.plusDays(DateValue.within("day of the year", number('j', 1), 1, 366) - 1L);
    } else if (weekday > 0 && (fields.containsKey('U') || fields.containsKey('W'))) {
      DayOfWeek start = fields.containsKey('U') ? DayOfWeek.SUNDAY : DayOfWeek.MONDAY;
      long week = number('U', number('W', 0));
      LocalDate first =
          newYear.with(
              week == 0
                  ? TemporalAdjusters.previousOrSame(start)
                  : TemporalAdjusters.nextOrSame(start));
      return first
          .plusWeeks(Math.max(week - 1, 0))
          .plusDays(Math.floorMod(weekday - start.getValue(), 7));
    }
    return DateValue.of(year, named('b', MONTHS, number('m', 1)), number('d', 1));
  }

  private TimeValue time() {
    long hour =
        fields.containsKey('I')
            ? number('I', 0) % 12 + ("PM".equals(fields.get('p')) ? 12 : 0)
            : number('H', 0);
    return new TimeValue(
        TimeValue.of(hour, number('M', 0), number('S', 0), IsoText.micros(fields.get('f'))),
        IsoText.readZone(fields.get('z')));
  }
}
