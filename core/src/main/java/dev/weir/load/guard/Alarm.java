package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.project.loads.Guard;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A difference from the history that is large enough to matter, if it is no accident.
 *
 * @param chance that a clean delivery shows it
 * @param strongest a warning, where the difference has an innocent reading however sure it is
 * @param message what came and what was expected, as a sentence without the delivery's name
 * @param examples gives a condition for the rows that show it, or null if no row does
 */
record Alarm(
    Guard guard,
    List<String> columns,
    double chance,
    Finding.Severity strongest,
    String message,
    @Nullable Function<Measures, String> examples) {
  private static final int NAMED = 5;

  static Finding.Severity holdIf(boolean decisive) {
    return decisive ? Finding.Severity.HOLD : Finding.Severity.WARN;
  }

  /** The same for one of so many deliveries, any of which might have shown it by chance. */
  Alarm among(int deliveries) {
    return new Alarm(guard, columns, chance * deliveries, strongest, message, examples);
  }

  /** The same as a warning, however sure it is. */
  Alarm asWarning() {
    return new Alarm(guard, columns, chance, Finding.Severity.WARN, message, examples);
  }

  /** Whether this will hold a column under any usual budget. */
  boolean isSureOf(String column) {
    return columns.contains(column) && strongest == Finding.Severity.HOLD && chance < 1e-5;
  }

  /** The name by which it is approved, such as {@code scale:index}. */
  String check() {
    return check(guard, columns);
  }

  static String check(Guard guard, List<String> columns) {
    return columns.isEmpty() ? guard.key() : guard.key() + ":" + String.join(",", columns);
  }

  /** The first few of some values, in quotes. */
  static String anyOf(Collection<String> values) {
    return values.stream().limit(NAMED).collect(Collectors.joining("' or '", "'", "'"))
        + (values.size() > NAMED ? " or one of " + (values.size() - NAMED) + " more" : "");
  }

  /** A number to three digits. */
  static String figure(double value) {
    return new BigDecimal(Math.min(value, Double.MAX_VALUE), new MathContext(3))
        .stripTrailingZeros()
        .toPlainString();
  }

  static String percent(double share) {
    return figure(Math.round(share * 1000) / 10.0) + "%";
  }
}
