package dev.weir.project.loads;

import dev.weir.base.Age;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/**
 * A table's {@code retain}: how long a row stays.
 *
 * @param column the one that holds the time from which a row's age counts
 */
public record Retain(Age age, Setting column) {
  /** Projects have their own uses for the word in {@code meta}, such as {@code retain: forever}. */
  public static boolean isMeant(Yaml written) {
    return written.isMapping()
        ? written.find("age").or(() -> written.find("column")).isPresent()
        : !written.isList() && written.text().matches("\\s*\\d.*");
  }

  /** Reads an age, or a mapping of {@code age} and {@code column}. */
  public static Retain of(Yaml written, Optional<Yaml> eventTime) {
    boolean isLong = written.isMapping();
    Yaml age = isLong ? written.allowOnly(List.of("age", "column")).require("age") : written;
    Yaml column =
        (isLong ? written.find("column").or(() -> eventTime) : eventTime)
            .orElseThrow(
                () ->
                    Problem.of(
                            ErrorCode.INVALID_CONFIG,
                            "'retain' needs a column that tells how old a row is.")
                        .at(written.location())
                        .withHint(
                            "Set event_time, or write retain: {age: 90d, column: created_at}.")
                        .toException());
    Retain retain = new Retain(Times.age(age), Setting.of(column));
    if (retain.age().count() == 0) {
      throw age.invalid("an age above 0, or every row would go").toException();
    }
    return retain;
  }
}
