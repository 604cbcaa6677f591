package dev.weir.project.contracts;

import dev.weir.project.manifest.Bound;
import dev.weir.project.manifest.Term;
import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the single values that both forms of a contract use. */
final class Values {
  private static final String COUNT = "([0-9]{1,9}(?:\\.[0-9]+)?)";
  private static final Pattern AGE = Pattern.compile(COUNT + " *([a-z]+)");

  /** A duration of ISO 8601. Its groups are in the {@link #ISO_UNITS}. */
  private static final Pattern ISO_AGE =
      Pattern.compile(
          "p(?=.)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?=.)(?:#h)?(?:#m)?(?:#s)?)?".replace("#", COUNT));

  private static final List<String> ISO_UNITS = keys("y mo w d h m s");

  private Values() {}

  static List<String> keys(String words) {
    return List.of(words.split(" ", -1));
  }

  static BigDecimal number(Yaml written) {
    return Term.number(limit(written)).orElseThrow(() -> written.invalid("a number").toException());
  }

  /** A number, a date or a time. YAML lets the digits of a number be grouped. */
  static String limit(Yaml written) {
    return written.isText() ? written.text() : written.text().replace("_", "");
  }

  static List<@Nullable String> listed(Yaml list) {
    if (list.items().isEmpty()) {
      throw list.invalid("a list of one or more values").toException();
    }
    List<@Nullable String> values = new ArrayList<>();
    list.items().forEach(item -> values.add(item.isNull() ? null : item.text()));
    return values;
  }

  static LocalDate endDate(Yaml written) {
    try {
      return LocalDate.parse(written.text());
    } catch (DateTimeParseException malformed) {
      throw written
          .invalid("the end date of the deprecated column, such as 2030-06-30")
          .toException(malformed);
    }
  }

  /** The promise that the newest value of a column is no older than an age such as 12h. */
  static Term freshness(String column, Yaml age) {
    BigDecimal seconds =
        seconds(age.text())
            .orElseThrow(() -> age.invalid("an age such as 30m, 12h, 2 days or P1D").toException());
    return Term.of(Term.Kind.FRESHNESS, List.of(column), age.location())
        .with(age.text())
        .within(List.of(Bound.Operator.AT_MOST.of(seconds)), Term.Unit.ROWS);
  }

  /** Empty if the text is not an age. */
  static Optional<BigDecimal> seconds(String age) {
    String text = age.toLowerCase(Locale.ROOT);
    Matcher parts = AGE.matcher(text);
    if (parts.matches()) {
      return seconds(parts.group(1), parts.group(2));
    }
    Matcher iso = ISO_AGE.matcher(text);
    if (!iso.matches()) {
      return Optional.empty();
    }
    return IntStream.range(0, ISO_UNITS.size())
        .filter(index -> iso.group(index + 1) != null)
        .mapToObj(index -> seconds(iso.group(index + 1), ISO_UNITS.get(index)).orElseThrow())
        .reduce(BigDecimal::add);
  }

  private static Optional<BigDecimal> seconds(String count, String word) {
    BigDecimal number = new BigDecimal(count);
    return word.matches("ms|milliseconds?")
        ? Optional.of(number.movePointLeft(3))
        : unit(word).map(unit -> number.multiply(BigDecimal.valueOf(unit.toSeconds())));
  }

  private static Optional<Duration> unit(String word) {
    return Optional.ofNullable(
        switch (word) {
          case "s", "sec", "second", "seconds" -> Duration.ofSeconds(1);
          case "m", "min", "minute", "minutes" -> Duration.ofMinutes(1);
          case "h", "hr", "hour", "hours" -> Duration.ofHours(1);
          case "d", "day", "days" -> Duration.ofDays(1);
          case "w", "week", "weeks" -> Duration.ofDays(7);
          case "mo", "month", "months" -> Duration.ofDays(31);
          case "y", "yr", "year", "years" -> Duration.ofDays(366);
          default -> null;
        });
  }
}
