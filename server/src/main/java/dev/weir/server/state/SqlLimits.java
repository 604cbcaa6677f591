package dev.weir.server.state;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one query from the web may take: {@code sql} under {@code serve} in weir.yml.
 *
 * @param rows in an answer
 * @param atOnce how many queries run side by side
 */
public record SqlLimits(
    Duration timeout, long memoryBytes, int rows, int downloadRows, int atOnce) {
  private static final Pattern SIZE = Pattern.compile("(?i)([1-9]\\d{0,5}) *([mg])b");
  private static final long MEGABYTE = 1_000_000;

  public static SqlLimits read(Yaml written) {
    written.allowOnly(List.of("timeout", "memory", "rows", "download_rows", "at_once"));
    return new SqlLimits(
        written.find("timeout").map(SqlLimits::duration).orElse(Duration.ofSeconds(30)),
        written.find("memory").map(SqlLimits::bytes).orElse(1000 * MEGABYTE),
        written.find("rows").map(SqlLimits::count).orElse(10_000),
        written.find("download_rows").map(SqlLimits::count).orElse(1_000_000),
        written.find("at_once").map(SqlLimits::count).orElse(4));
  }

  public WeirException outOfTime() {
    return exceeded("The query took longer than " + timeout.toSeconds() + " s.", "timeout");
  }

  public WeirException outOfMemory() {
    return exceeded(
        "The query needs more than " + memoryBytes / MEGABYTE + " MB of memory.", "memory");
  }

  public static WeirException exceeded(String message, String key) {
    return Problem.of(ErrorCode.LIMIT_EXCEEDED, "%s", message)
        .withHint(
            "Ask for less, use the command line, or raise '"
                + key
                + "' under serve.sql in weir.yml.")
        .toException();
  }

  private static Duration duration(Yaml written) {
    Duration duration = Duration.between(Times.age(written).before(Instant.EPOCH), Instant.EPOCH);
    if (duration.isZero()) {
      throw written.invalid("a time above zero, such as 30s").toException();
    }
    return duration;
  }

  private static long bytes(Yaml written) {
    Matcher size = SIZE.matcher(written.text());
    if (!size.matches()) {
      throw written.invalid("a size such as 500MB or 2GB").toException();
    }
    return Long.parseLong(size.group(1))
        * MEGABYTE
        * (size.group(2).equalsIgnoreCase("g") ? 1000 : 1);
  }

  private static int count(Yaml written) {
    if (!written.text().matches("[1-9]\\d{0,8}")) {
      throw written.invalid("a whole number above 0").toException();
    }
    return Integer.parseInt(written.text());
  }
}
