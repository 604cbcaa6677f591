package dev.weir.connectors.spark.function;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A format of DuckDB's {@code strptime}, whose letters and leniency Spark's patterns lack. */
public final class TimeFormat {
  private static final Pattern PIECE = Pattern.compile("(?s)%-?(.)|(\\s+)|.");

  /** What each letter takes. A number takes as many digits as it can, and gives none back. */
  private static final Map<String, String> TAKES = takes();

  private final List<Character> letters = new ArrayList<>();
  private final Pattern pattern;

  /** The format must be {@link #isKnown}. */
  public TimeFormat(String format) {
    StringBuilder regex = new StringBuilder("\\s*+");
    for (MatchResult piece : pieces(format)) {
      String letter = piece.group(1);
      if (letter == null) {
        regex.append(piece.group(2) == null ? Pattern.quote(piece.group()) : "\\s++");
      } else {
        letters.add(letter.charAt(0));
        regex.append('(').append(TAKES.get(letter)).append(')');
      }
    }
    this.pattern = Pattern.compile(regex + "\\s*");
  }

  public static boolean isKnown(String format) {
    return pieces(format).stream()
        .allMatch(piece -> piece.group(1) == null || TAKES.containsKey(piece.group(1)));
  }

  /** The time in ISO 8601, with an offset if the format has one. Null unless the text is a time. */
  public @Nullable String parse(String text) {
    Matcher match = pattern.matcher(text);
    if (!match.matches()) {
      return null;
    }
    Map<Character, String> parts = new HashMap<>();
    for (int index = 0; index < letters.size(); index++) {
      parts.put(letters.get(index), match.group(index + 1));
    }
    try {
      String offset = parts.containsKey('z') ? ZoneOffset.of(parts.get('z')).getId() : "";
      return date(parts) + "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(clock(parts)) + offset;
    } catch (DateTimeException impossible) {
      return null;
    }
  }

  private static LocalDate date(Map<Character, String> parts) {
    if (parts.containsKey('G')) {
      LocalDate first = LocalDate.of(number(parts, 'G', 0), 1, 4).with(DayOfWeek.MONDAY);
      return first.plusWeeks(number(parts, 'V', 1) - 1L).with(DayOfWeek.of(number(parts, 'u', 1)));
    }
    int shortYear = number(parts, 'y', -1);
    int year =
        shortYear < 0 ? number(parts, 'Y', 1900) : shortYear + (shortYear >= 69 ? 1900 : 2000);
    if (parts.containsKey('j')) {
      return LocalDate.ofYearDay(year, number(parts, 'j', 1));
    }
    String name = parts.getOrDefault('b', parts.get('B'));
    int month =
        Stream.of(Month.values())
            .filter(
                each -> name != null && each.name().regionMatches(true, 0, name, 0, name.length()))
            .map(Month::getValue)
            .findFirst()
            .orElseGet(() -> number(parts, 'm', 1));
    return LocalDate.of(year, month, number(parts, 'd', 1));
  }

  private static LocalTime clock(Map<Character, String> parts) {
    int hour = number(parts, 'I', number(parts, 'H', 0));
    if ((parts.containsKey('I') || parts.containsKey('p')) && (hour < 1 || hour > 12)) {
      throw new DateTimeException("It is no hour of half a day");
    }
    if (parts.containsKey('p')) {
      hour = hour % 12 + ("pm".equalsIgnoreCase(parts.get('p')) ? 12 : 0);
    }
    String fraction = parts.getOrDefault('f', parts.getOrDefault('g', "")) + "000000000";
    return LocalTime.of(
        hour,
        number(parts, 'M', 0),
        number(parts, 'S', 0),
        Integer.parseInt(fraction.substring(0, 9)));
  }

  private static int number(Map<Character, String> parts, char letter, int otherwise) {
    String digits = parts.get(letter);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  private static List<MatchResult> pieces(String format) {
    String spelt =
        format
            .replace("%c", "%x %X")
            .replace("%x", "%Y-%m-%d")
            .replaceAll("%[XT]", "%H:%M:%S")
            .replace("%h", "%b");
    return PIECE.matcher(spelt.strip()).results().toList();
  }

  private static Map<String, String> takes() {
    Map<String, String> takes = new HashMap<>();
    Map.of("u", 1, "dmyHIMSV", 2, "gj", 3, "YG", 4, "f", 6)
        .forEach(
            (all, most) ->
                all.chars()
                    .forEach(
                        letter -> takes.put(Character.toString(letter), "\\d{1," + most + "}+")));
    takes.put("b", names(Month.values(), 3));
    takes.put("B", names(Month.values(), Integer.MAX_VALUE));
    takes.put("a", names(DayOfWeek.values(), 3));
    takes.put("A", names(DayOfWeek.values(), Integer.MAX_VALUE));
    takes.put("p", "(?i:[ap]m)");
    takes.put("z", "Z|[-+]\\d\\d(?::?\\d\\d)?");
    takes.put("%", "%");
    return Map.copyOf(takes);
  }

  private static String names(Enum<?>[] all, int length) {
    return Stream.of(all)
        .map(each -> each.name().substring(0, Math.min(length, each.name().length())))
        .collect(Collectors.joining("|", "(?i:", ")"));
  }
}
