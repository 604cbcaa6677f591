package dev.weir.project.manifest;

import dev.weir.base.Finding.Severity;
import dev.weir.base.Location;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One promise of a data contract about rows. Each kind measures a number, which unless it says
 * otherwise is how many rows break the promise.
 *
 * @param argument what the kind needs: a limit, a pattern, a query or a relation
 * @param values the listed values, or the columns that a foreign key points at
 * @param bounds what the number must be. With none, it must be 0
 */
public record Term(
    Kind kind,
    List<String> columns,
    String argument,
    List<@Nullable String> values,
    List<Bound> bounds,
    Unit unit,
    Severity severity,
    Location location) {
  /** A null breaks only {@code NOT_NULL}, and {@code NOT_MISSING} if it is listed. */
  public enum Kind {
    NOT_NULL,
    /** Counts the rows that repeat an earlier row's values. */
    UNIQUE,
    FOREIGN_KEY,
    MIN,
    ABOVE,
    MAX,
    BELOW,
    MULTIPLE_OF,
    MIN_LENGTH,
    MAX_LENGTH,
    UNIQUE_ITEMS,
    /** One of the values, and matching the argument if there is one. */
    ENUM,
    PATTERN,
    NOT_MISSING,
    NOT_FUTURE,
    /** Measures all rows. */
    ROW_COUNT,
    /** Measures the age of the newest row in seconds. The argument is the limit as written. */
    FRESHNESS,
    /** Measures what the query gives. */
    QUERY
  }

  /** What the bounds of a count are in. */
  public enum Unit {
    ROWS,
    PERCENT
  }

  public static Term of(Kind kind, List<String> columns, Location location) {
    return new Term(kind, columns, "", List.of(), List.of(), Unit.ROWS, Severity.HOLD, location);
  }

  public Term with(String text) {
    return new Term(kind, columns, text, values, bounds, unit, severity, location);
  }

  public Term listing(List<@Nullable String> listed) {
    return new Term(kind, columns, argument, listed, bounds, unit, severity, location);
  }

  public Term within(List<Bound> limits, Unit measuredIn) {
    return new Term(kind, columns, argument, values, limits, measuredIn, severity, location);
  }

  public Term as(Severity weight) {
    return new Term(kind, columns, argument, values, bounds, unit, weight, location);
  }

  /** Whether readers build on it as they do on a column's type: joins and keys depend on it. */
  public boolean isStructural() {
    return (kind == Kind.NOT_NULL || kind == Kind.UNIQUE || kind == Kind.FOREIGN_KEY)
        && bounds.isEmpty()
        && severity == Severity.HOLD;
  }

  public boolean readsOtherTables() {
    return kind == Kind.FOREIGN_KEY || kind == Kind.QUERY;
  }

  public boolean admits(BigDecimal measured) {
    return bounds.isEmpty()
        ? measured.signum() == 0
        : bounds.stream().allMatch(bound -> bound.admits(measured));
  }

  /** Whether rows that keep this promise surely keep another. */
  public boolean implies(Term other) {
    if (kind != other.kind || (severity == Severity.WARN && other.severity == Severity.HOLD)) {
      return false;
    }
    boolean sameColumns =
        kind == Kind.UNIQUE
            ? folded(other.columns).containsAll(folded(columns))
            : folded(other.columns).equals(folded(columns));
    return sameColumns && toleratesNoMoreThan(other) && asksNoLessThan(other);
  }

  private boolean toleratesNoMoreThan(Term other) {
    if (bounds.isEmpty()) {
      return other.admits(BigDecimal.ZERO);
    }
    return unit == other.unit
        && !other.bounds.isEmpty()
        && other.bounds.stream()
            .allMatch(theirs -> bounds.stream().anyMatch(ours -> ours.implies(theirs)));
  }

  private boolean asksNoLessThan(Term other) {
    return switch (kind) {
      case MIN, ABOVE, MIN_LENGTH -> compareArgument(other) >= 0;
      case MAX, BELOW, MAX_LENGTH -> compareArgument(other) <= 0;
      case ENUM -> other.values.containsAll(values) && argument.equals(other.argument);
      case NOT_MISSING -> values.containsAll(other.values);
      case FRESHNESS -> true;
      default -> argument.equals(other.argument) && values.equals(other.values);
    };
  }

  /** Limits that are not numbers are dates and times, whose text sorts as they do. */
  private int compareArgument(Term other) {
    return number(argument)
        .flatMap(ours -> number(other.argument).map(ours::compareTo))
        .orElseGet(() -> argument.compareTo(other.argument));
  }

  /** The number that a limit or a listed value spells, if it spells one. */
  public static Optional<BigDecimal> number(String text) {
    return text.matches("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
        ? Optional.of(new BigDecimal(text))
        : Optional.empty();
  }

  /** A short name for messages, such as {@code max (amount: 1000)}. */
  public String label() {
    String listed = values.stream().map(Objects::toString).collect(Collectors.joining(", "));
    String detail = (argument + " " + listed).strip();
    String subject =
        String.join(", ", columns) + (columns.isEmpty() || detail.isEmpty() ? "" : ": ") + detail;
    return kind.name().toLowerCase(Locale.ROOT) + (subject.isEmpty() ? "" : " (" + subject + ")");
  }

  private static List<String> folded(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
