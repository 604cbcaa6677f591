package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.project.manifest.Bound;
import dev.weir.project.manifest.Bound.Operator;
import dev.weir.project.manifest.Term;
import dev.weir.project.manifest.Term.Kind;
import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the quality rules of an ODCS object and its properties. */
record OdcsQuality(Yaml object, RelationName relation, Promises promises) {
  private static final List<String> KEYS =
      Values.keys(
          "id name description type metric rule arguments validValues query engine implementation"
              + " unit severity dimension method businessImpact schedule scheduler tags"
              + " authoritativeDefinitions customProperties mustBe mustNotBe mustBeGreaterThan"
              + " mustBeGreaterOrEqualTo mustBeLessThan mustBeLessOrEqualTo mustBeBetween"
              + " mustNotBeBetween");
  private static final List<String> METRICS =
      Values.keys("nullValues missingValues invalidValues duplicateValues rowCount");

  private enum Type {
    LIBRARY,
    SQL,
    TEXT,
    CUSTOM
  }

  /** {@code column} is empty for a rule of the whole object. */
  void read(Yaml rule, List<String> column) {
    Type type =
        rule.allowOnly(KEYS).find("type").map(word -> word.choice(Type.class)).orElse(Type.LIBRARY);
    Optional<Term> term =
        switch (type) {
          case LIBRARY -> library(rule, column);
          case SQL -> Optional.of(query(rule.require("query"), column));
          case TEXT, CUSTOM -> Optional.empty();
        };
    if (term.isPresent()) {
      promises.add(bounded(term.get(), rule).as(severity(rule)));
      return;
    }
    String name =
        Values.keys("name id rule engine").stream()
            .flatMap(key -> rule.find(key).stream())
            .map(word -> " " + word.text())
            .findFirst()
            .orElse("");
    promises.cannotCheck(
        "the %s rule%s at line %d"
            .formatted(type.name().toLowerCase(Locale.ROOT), name, rule.location().line()));
  }

  /** Before 3.1 a metric is a {@code rule}, whose name may be any word. */
  private Optional<Term> library(Yaml rule, List<String> column) {
    Yaml metric =
        rule.find("metric").or(() -> rule.find("rule")).orElseGet(() -> rule.require("metric"));
    Yaml arguments = rule.get("arguments");
    Term term =
        switch (metric.text()) {
          case "rowCount" -> {
            arguments.allowOnly(List.of());
            yield Term.of(Kind.ROW_COUNT, List.of(), rule.location());
          }
          case "nullValues", "nullCheck" -> {
            arguments.allowOnly(List.of());
            yield ofColumn(Kind.NOT_NULL, metric, column);
          }
          case "missingValues" ->
              ofColumn(Kind.NOT_MISSING, metric, column)
                  .listing(
                      arguments
                          .allowOnly(List.of("missingValues"))
                          .find("missingValues")
                          .map(Values::listed)
                          .orElse(Arrays.asList(null, "")));
          case "invalidValues", "validValues" -> valid(rule, metric, column);
          case "duplicateValues", "duplicateCount" -> duplicates(arguments, metric, column);
          default -> null;
        };
    if (term == null && metric.key().equals("metric")) {
      throw metric
          .invalid("one of " + String.join(", ", METRICS))
          .suggesting(metric.text(), METRICS)
          .toException();
    }
    return Optional.ofNullable(term);
  }

  private static Term valid(Yaml rule, Yaml metric, List<String> column) {
    Yaml arguments = rule.get("arguments").allowOnly(Values.keys("validValues pattern"));
    Optional<Yaml> values = arguments.find("validValues").or(() -> rule.find("validValues"));
    if (values.isEmpty()) {
      return ofColumn(Kind.PATTERN, metric, column).with(arguments.require("pattern").text());
    }
    return ofColumn(Kind.ENUM, metric, column)
        .listing(Values.listed(values.get()))
        .with(arguments.find("pattern").map(Yaml::text).orElse(""));
  }

  private Term duplicates(Yaml arguments, Yaml metric, List<String> column) {
    List<Yaml> properties = object.get("properties").items();
    List<String> listed =
        arguments.allowOnly(List.of("properties")).get("properties").texts().stream()
            .map(
                name ->
                    OdcsProperties.named(properties, name)
                        .map(found -> OdcsProperties.column(found).text())
                        .orElse(name))
            .toList();
    return ofColumn(Kind.UNIQUE, metric, listed.isEmpty() ? column : listed);
  }

  private static Term ofColumn(Kind kind, Yaml metric, List<String> column) {
    if (column.isEmpty()) {
      throw needsProperty(metric.text(), metric).toException();
    }
    return Term.of(kind, column, metric.location());
  }

  private Term query(Yaml query, List<String> column) {
    String sql = new Placeholders(query, relation, column).filled();
    return Term.of(Kind.QUERY, List.of(), query.location()).with(sql);
  }

  static Problem needsProperty(String what, Yaml place) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "'%s' needs a property to measure.", what)
        .at(place.location())
        .withHint("Move the rule under one of the properties.");
  }

  private static Term bounded(Term term, Yaml rule) {
    List<Bound> bounds = new ArrayList<>();
    rule.entries().values().forEach(entry -> bounds.addAll(bounds(entry)));
    boolean countsFaults = term.kind() != Kind.ROW_COUNT && term.kind() != Kind.QUERY;
    if (!countsFaults) {
      if (bounds.isEmpty()) {
        rule.require("mustBe");
      }
      return term.within(bounds, Term.Unit.ROWS);
    }
    // The standard allows any word, and names rows and percent.
    Term.Unit unit =
        rule.find("unit").map(Yaml::text).orElse("").matches("(?i)%|percent(age)?")
            ? Term.Unit.PERCENT
            : Term.Unit.ROWS;
    return bounds.equals(List.of(Operator.EQUAL.of(BigDecimal.ZERO)))
        ? term
        : term.within(bounds, unit);
  }

  /** The standard leaves both ends out of {@code mustBeBetween}. */
  private static List<Bound> bounds(Yaml entry) {
    return switch (entry.key()) {
      case "mustBe" -> List.of(Operator.EQUAL.of(number(entry)));
      case "mustNotBe" -> List.of(Operator.UNEQUAL.of(number(entry)));
      case "mustBeGreaterThan" -> List.of(Operator.ABOVE.of(number(entry)));
      case "mustBeGreaterOrEqualTo" -> List.of(Operator.AT_LEAST.of(number(entry)));
      case "mustBeLessThan" -> List.of(Operator.BELOW.of(number(entry)));
      case "mustBeLessOrEqualTo" -> List.of(Operator.AT_MOST.of(number(entry)));
      case "mustBeBetween" ->
          List.of(Operator.ABOVE.of(ends(entry).get(0)), Operator.BELOW.of(ends(entry).get(1)));
      case "mustNotBeBetween" -> List.of(new Bound(Operator.OUTSIDE, ends(entry)));
      default -> List.of();
    };
  }

  private static List<BigDecimal> ends(Yaml pair) {
    if (pair.items().size() != 2) {
      throw pair.invalid("a list of two numbers").toException();
    }
    return pair.items().stream().map(Values::number).sorted().toList();
  }

  /** A query may give a boolean, which is measured as 1 or 0. */
  private static BigDecimal number(Yaml written) {
    if (written.plain() instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return Values.number(written);
  }

  private static Severity severity(Yaml rule) {
    String word = rule.find("severity").map(Yaml::text).orElse("").toLowerCase(Locale.ROOT);
    return List.of("info", "warn", "warning").contains(word) ? Severity.WARN : Severity.HOLD;
  }
}
