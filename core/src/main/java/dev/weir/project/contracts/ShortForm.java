package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Severity;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Bound;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Term;
import dev.weir.project.manifest.Term.Kind;
import dev.weir.project.yaml.Yaml;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file whose one key is {@code contract}. */
final class ShortForm {
  private static final List<String> KEYS =
      Values.keys(
          "name version model domain status owner contact description tags sla schema tests");
  private static final List<String> COLUMN_KEYS =
      Values.keys(
          "name type required unique primary_key constraints deprecated end_date description tags"
              + " pii classification");
  private static final List<String> TESTS =
      Values.keys("unique not_null row_count_min row_count_max freshness");

  private enum Status {
    ACTIVE,
    RETIRED
  }

  private enum ConstraintType {
    RANGE,
    ENUM,
    PATTERN,
    NOT_FUTURE
  }

  private final Promises promises = new Promises();

  private ShortForm() {}

  static void read(Yaml entry, Binder binder, BiConsumer<Model, DataContract> keep) {
    entry.allowOnly(KEYS).find("status").ifPresent(status -> status.choice(Status.class));
    Yaml name = entry.require("name");
    ShortForm form = new ShortForm();
    entry.get("schema").items().forEach(form::column);
    for (Yaml test : entry.get("tests").items()) {
      test.allowOnly(TESTS).entries().values().forEach(form::test);
    }
    form.serviceLevels(entry.get("sla"));
    DataContract contract = form.promises.finish(name, entry);
    Optional<String> domain = entry.find("domain").map(Yaml::text);
    binder
        .bind(new Binder.Clues(entry.find("model"), List.of(name), domain, "'model: NAME'"))
        .ifPresent(model -> keep.accept(model, contract));
  }

  private void column(Yaml entry) {
    Yaml name = entry.allowOnly(COLUMN_KEYS).require("name");
    promises.column(name, entry.find("type").map(Yaml::text).orElse(null), null, endDate(entry));
    promises.flags(name, entry, "primary_key");
    entry.get("constraints").items().forEach(each -> constraint(List.of(name.text()), each));
  }

  private static @Nullable LocalDate endDate(Yaml column) {
    boolean deprecated = column.find("deprecated").map(Yaml::flag).orElse(false);
    Optional<Yaml> end = column.find("end_date");
    if (deprecated != end.isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "A deprecated column has an end date, and no other has.")
          .at(column.get(deprecated ? "deprecated" : "end_date").location())
          .withHint("Set both, as in 'deprecated: true' and 'end_date: 2030-06-30'.")
          .toException();
    }
    return end.map(Values::endDate).orElse(null);
  }

  private void constraint(List<String> column, Yaml entry) {
    entry.allowOnly(Values.keys("type min max values pattern regex value"));
    switch (entry.require("type").choice(ConstraintType.class)) {
      case RANGE -> {
        for (Yaml limit : some(entry.allowOnly(Values.keys("type min max")), "min", "max")) {
          Kind kind = limit.key().equals("min") ? Kind.MIN : Kind.MAX;
          promises.add(Term.of(kind, column, limit.location()).with(Values.limit(limit)));
        }
      }
      case ENUM -> {
        Yaml values = entry.allowOnly(Values.keys("type values")).require("values");
        promises.add(Term.of(Kind.ENUM, column, entry.location()).listing(Values.listed(values)));
      }
      case PATTERN -> {
        entry.allowOnly(Values.keys("type pattern regex value"));
        for (Yaml pattern : some(entry, "pattern", "regex", "value")) {
          promises.add(Term.of(Kind.PATTERN, column, pattern.location()).with(pattern.text()));
        }
      }
      case NOT_FUTURE ->
          promises.add(
              Term.of(Kind.NOT_FUTURE, column, entry.allowOnly(List.of("type")).location()));
    }
  }

  private void test(Yaml test) {
    switch (test.key()) {
      case "unique" -> promises.add(Term.of(Kind.UNIQUE, columns(test), test.location()));
      case "not_null" ->
          columns(test)
              .forEach(
                  name -> promises.add(Term.of(Kind.NOT_NULL, List.of(name), test.location())));
      case "row_count_min" -> rowCount(Bound.Operator.AT_LEAST, test);
      case "row_count_max" -> rowCount(Bound.Operator.AT_MOST, test);
      default -> {
        test.allowOnly(Values.keys("column warn_after error_after"));
        String column = test.find("column").map(Yaml::text).orElse(LoadMarks.LOADED_AT);
        for (Yaml age : some(test, "error_after", "warn_after")) {
          Severity severity = age.key().equals("warn_after") ? Severity.WARN : Severity.HOLD;
          promises.add(Values.freshness(column, age).as(severity));
        }
      }
    }
  }

  private void rowCount(Bound.Operator operator, Yaml limit) {
    promises.add(
        Term.of(Kind.ROW_COUNT, List.of(), limit.location())
            .within(List.of(operator.of(Values.number(limit))), Term.Unit.ROWS));
  }

  /** A freshness test is the more exact statement, so beside one the service level only warns. */
  private void serviceLevels(Yaml levels) {
    levels.allowOnly(Values.keys("freshness availability update_frequency retention"));
    for (Yaml level : levels.entries().values()) {
      if (level.key().equals("freshness")) {
        Severity severity = promises.has(Kind.FRESHNESS) ? Severity.WARN : Severity.HOLD;
        promises.add(Values.freshness(LoadMarks.LOADED_AT, level).as(severity));
      } else {
        promises.cannotCheck("sla." + level.key());
      }
    }
  }

  private static List<String> columns(Yaml test) {
    if (test.texts().isEmpty()) {
      throw test.invalid("one or more columns").toException();
    }
    return test.texts();
  }

  /** The values under some keys, of which at least one must be set. */
  private static List<Yaml> some(Yaml entry, String... keys) {
    List<Yaml> found = Stream.of(keys).flatMap(key -> entry.find(key).stream()).toList();
    if (found.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The key '%s' is missing here.",
              String.join("' or '", keys))
          .at(entry.location())
          .toException();
    }
    return found;
  }
}
