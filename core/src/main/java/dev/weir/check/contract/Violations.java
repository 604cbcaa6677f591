package dev.weir.check.contract;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.project.manifest.Term;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the condition that a row meets if its value in one column breaks a term. */
record Violations(Term term, Column column, Instant now, SqlDialect dialect) {
  String condition() {
    String value = value();
    return switch (term.kind()) {
      case MIN -> outside(">=");
      case ABOVE -> outside(">");
      case MAX -> outside("<=");
      case BELOW -> outside("<");
      case MULTIPLE_OF -> unless(isMultiple());
      case MIN_LENGTH -> length() + " < " + number();
      case MAX_LENGTH -> length() + " > " + number();
      case UNIQUE_ITEMS -> dialect.size(value) + " > " + dialect.distinctSize(value);
      case ENUM -> unless(isListed() + (term.argument().isEmpty() ? "" : " and " + matches()));
      case PATTERN -> "not " + matches();
      case NOT_MISSING ->
          isListed()
              + (term.values().stream().anyMatch(Objects::isNull)
                  ? " or " + value + " is null"
                  : "");
      case NOT_FUTURE -> time() + " > " + dialect.instant(now);
      default -> throw new IllegalArgumentException(term.kind() + " is not about one value");
    };
  }

  /** The column as a moment. One with no zone is in UTC, and a date is at its start. */
  String time() {
    if (!column.type().matches("DATE|TIMESTAMP[A-Z_ ]*|VARCHAR")) {
      throw misfit("a date or a timestamp").toException();
    }
    return dialect.cast(value(), SqlDialect.INSTANT);
  }

  private String outside(String comparison) {
    if (isNumeric()) {
      // The engine sorts NaN above every number, so it would pass any minimum.
      String finite = isFloat() ? "not isnan(" + value() + ") and " : "";
      return unless(finite + value() + " " + comparison + " " + number());
    }
    if (column.type().equals("VARCHAR") && Term.number(term.argument()).isPresent()) {
      return unless("try_cast(%s as double) %s %s".formatted(value(), comparison, number()));
    }
    return unless(value() + " " + comparison + " " + dialect.literal(term.argument()));
  }

  /** A float is seldom an exact multiple of a decimal fraction, so rounding errors pass. */
  private String isMultiple() {
    return isFloat()
        ? "abs(%1$s - round(%1$s / %2$s) * %2$s) <= abs(%1$s) * %3$s"
            .formatted(value(), number(), column.type().equals("FLOAT") ? "1e-6" : "1e-14")
        : value() + " % " + number() + " = 0";
  }

  /** A listed value that the column's type cannot hold matches no row. */
  private String isListed() {
    List<String> literals =
        term.values().stream()
            .filter(Objects::nonNull)
            .flatMap(text -> literal(text).stream())
            .toList();
    return literals.isEmpty()
        ? "false"
        : literals.stream().collect(Collectors.joining(", ", value() + " in (", ")"));
  }

  private Optional<String> literal(String text) {
    if (isNumeric()) {
      return Term.number(text).map(BigDecimal::toPlainString);
    }
    return Optional.of(
        column.type().equals("VARCHAR")
            ? dialect.literal(text)
            : dialect.tryCast(dialect.literal(text), column.type()));
  }

  private String matches() {
    return dialect.matches(dialect.text(value(), column.type()), term.argument());
  }

  private String length() {
    return column.type().endsWith("]")
        ? dialect.size(value())
        : "length(" + dialect.text(value(), column.type()) + ")";
  }

  private String unless(String kept) {
    return "%s is not null and (%s) is not true".formatted(value(), kept);
  }

  private String number() {
    return Term.number(term.argument())
        .orElseThrow(
            () -> misfit("a type that " + term.argument() + " is a value of").toException())
        .toPlainString();
  }

  private Problem misfit(String needed) {
    return Problem.of(
            ErrorCode.INVALID_CONFIG,
            "%s needs %s, but the column is %s.",
            term.label(),
            needed,
            column.type())
        .at(term.location())
        .withHint("Cast the column in the model, or change the contract.");
  }

  private boolean isNumeric() {
    return column.type().matches(PromisedType.NUMBERS);
  }

  private boolean isFloat() {
    return column.type().matches(PromisedType.FLOATS);
  }

  private String value() {
    return dialect.identifier(column.name());
  }
}
