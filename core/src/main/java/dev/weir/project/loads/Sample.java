package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of the data that {@code --sample} asks for. */
public sealed interface Sample {
  /** As the user wrote it, which is how tables remember it. */
  String text();

  /** A share of each load's keys, or of its rows, the same in every run. */
  record Share(String text, long millionths) implements Sample {}

  /** The first rows of what each load reads in a run. */
  record Rows(String text, long count) implements Sample {}

  /** The last files by name, of each load from files. The others are not read. */
  record LastFiles(String text, int count) implements Sample {}

  /** dbt's sample: the rows whose event time is from a start, up to but without an end. */
  record Window(String text, Instant start, Instant end) implements Sample {}

  /**
   * @param now where a window such as {@code 3 days} ends
   */
  static Sample parse(String written, Instant now) {
    String text = written.strip();
    Matcher amount =
        Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,4})?) *(%|(?:row|file|hour|day|month|year)s?|)")
            .matcher(text);
    try {
      if (amount.matches() && new BigDecimal(amount.group(1)).signum() > 0) {
        return of(text, new BigDecimal(amount.group(1)), amount.group(2), now);
      }
      if (text.startsWith("{")) {
        Yaml ends = Yaml.parse(text, "--sample").allowOnly(List.of("start", "end"));
        Window window = new Window(text, time(ends.require("start")), time(ends.require("end")));
        if (window.start().isBefore(window.end())) {
          return window;
        }
      }
    } catch (ArithmeticException | DateTimeException outOfRange) {
      throw invalid(text).toException(outOfRange);
    }
    throw invalid(text).toException();
  }

  private static Sample of(String text, BigDecimal amount, String unit, Instant now) {
    String word = unit.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
    if (word.equals("%") && amount.compareTo(BigDecimal.valueOf(100)) > 0) {
      throw invalid(text).toException();
    }
    return switch (word) {
      case "%" -> new Share(text, amount.movePointRight(4).longValueExact());
      case "", "ROW" -> new Rows(text, amount.longValueExact());
      case "FILE" -> new LastFiles(text, amount.intValueExact());
      default ->
          new Window(
              text,
              now.atOffset(ZoneOffset.UTC)
                  .minus(amount.longValueExact(), ChronoUnit.valueOf(word + "S"))
                  .toInstant(),
              now);
    };
  }

  private static Instant time(Yaml value) {
    String text = value.text().replace(' ', 'T');
    return LocalDateTime.parse(text.contains("T") ? text : text + "T00:00")
        .toInstant(ZoneOffset.UTC);
  }

  private static Problem invalid(String text) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "--sample cannot be '%s'.", text)
        .withHint(
            "Give a share (1%), rows (1000), files ('2 files'), a time back from now ('3 days'),"
                + " or two times in UTC (\"{start: '2026-03-01', end: '2026-03-08'}\").");
  }

  /** Whether it leaves anything out of a load. */
  default boolean narrows(LoadDefinition load) {
    return !(this instanceof LastFiles && !(load.from() instanceof FileOrigin))
        && !(this instanceof Window && load.eventTime() == null);
  }
}
