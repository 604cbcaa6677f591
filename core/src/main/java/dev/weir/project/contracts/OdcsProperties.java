package dev.weir.project.contracts;

import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Term;
import dev.weir.project.manifest.Term.Kind;
import dev.weir.project.yaml.Yaml;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads the properties of an ODCS object, which are its columns.
 *
 * @param standard the document's {@code apiVersion}
 */
record OdcsProperties(Promises promises, String standard) {
  /** The keys that objects and properties share. */
  static final String ELEMENT_KEYS =
      "id name physicalName physicalType logicalType description businessName tags properties"
          + " authoritativeDefinitions customProperties relationships quality";

  private static final List<String> KEYS =
      Values.keys(
          ELEMENT_KEYS
              + " primaryKey primaryKeyPosition logicalTypeOptions required unique partitioned"
              + " partitionKeyPosition classification encryptedName transformSourceObjects"
              + " transformLogic transformDescription examples criticalDataElement items");
  private static final List<String> OPTIONS =
      Values.keys(
          "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern"
              + " minItems maxItems uniqueItems format timezone defaultTimezone minProperties"
              + " maxProperties required");

  private enum LogicalType {
    STRING,
    DATE,
    TIMESTAMP,
    TIME,
    NUMBER,
    INTEGER,
    OBJECT,
    ARRAY,
    BOOLEAN
  }

  /** The name of a property's column. */
  static Yaml column(Yaml property) {
    Yaml name = property.require("name");
    return property.find("physicalName").orElse(name);
  }

  /** The object or property that a reference means. */
  static Optional<Yaml> named(List<Yaml> elements, String name) {
    return Stream.of("name", "id", "physicalName")
        .flatMap(key -> elements.stream().filter(each -> says(each, key, name)))
        .findFirst();
  }

  /** The value of one of an element's custom properties. */
  static Optional<Yaml> custom(Yaml element, String name) {
    return element.get("customProperties").items().stream()
        .filter(entry -> says(entry, "property", name))
        .map(entry -> entry.require("value"))
        .findFirst();
  }

  private static boolean says(Yaml entry, String key, String text) {
    return entry.find(key).filter(value -> value.text().equals(text)).isPresent();
  }

  void read(Yaml property) {
    checkKeys(property);
    Yaml name = column(property);
    Yaml options = property.get("logicalTypeOptions");
    Optional<String> logical =
        property
            .find("logicalType")
            .map(word -> word.choice(LogicalType.class).name().toLowerCase(Locale.ROOT));
    Optional<String> zoned =
        options
            .find("timezone")
            .flatMap(zone -> logical.map(type -> zone.flag() ? type + "tz" : type));
    promises.column(
        name,
        // Version 3.0 has no type for timestamps, and calls them dates.
        logical
            .map(
                type ->
                    type.equals("date") && standard.startsWith("v3.0")
                        ? DataContract.DATE_OR_TIMESTAMP
                        : type)
            .orElse(null),
        property.find("physicalType").map(Yaml::text).or(() -> zoned).orElse(null),
        custom(property, "deprecated").map(Values::endDate).orElse(null));
    promises.flags(name, property, "primaryKey");
    for (Yaml option : options.entries().values()) {
      if (!option.isNull()) {
        option(name.text(), option, options);
      }
    }
    Stream.of("properties", "items")
        .filter(key -> property.find(key).isPresent())
        .forEach(key -> promises.cannotCheck(name.text() + "." + key));
  }

  private static void checkKeys(Yaml property) {
    property.allowOnly(KEYS).get("logicalTypeOptions").allowOnly(OPTIONS);
    property.get("properties").items().forEach(OdcsProperties::checkKeys);
    property.find("items").ifPresent(OdcsProperties::checkKeys);
  }

  private void option(String column, Yaml option, Yaml options) {
    switch (option.key()) {
      case "minimum" ->
          limit(isSet(options.get("exclusiveMinimum")) ? Kind.ABOVE : Kind.MIN, column, option);
      case "maximum" ->
          limit(isSet(options.get("exclusiveMaximum")) ? Kind.BELOW : Kind.MAX, column, option);
      case "exclusiveMinimum", "exclusiveMaximum" -> {
        // Before 3.1 these are switches on the minimum and the maximum.
        if (!(option.plain() instanceof Boolean)) {
          limit(option.key().equals("exclusiveMinimum") ? Kind.ABOVE : Kind.BELOW, column, option);
        }
      }
      case "multipleOf" -> count(Kind.MULTIPLE_OF, column, option);
      case "minLength", "minItems" -> count(Kind.MIN_LENGTH, column, option);
      case "maxLength", "maxItems" -> count(Kind.MAX_LENGTH, column, option);
      case "pattern" -> add(Kind.PATTERN, column, option, option.text());
      case "uniqueItems" -> {
        if (option.flag()) {
          add(Kind.UNIQUE_ITEMS, column, option, "");
        }
      }
      case "format" -> format(column, option);
      case "timezone" -> option.flag();
      default -> promises.cannotCheck(column + "." + option.key());
    }
  }

  private void format(String column, Yaml format) {
    String word = format.text();
    if (word.matches("[iu](8|16|32|64|128)")) {
      boolean signed = word.startsWith("i");
      BigInteger end = BigInteger.TWO.pow(Integer.parseInt(word.substring(1)) - (signed ? 1 : 0));
      add(Kind.MIN, column, format, signed ? end.negate().toString() : "0");
      add(Kind.MAX, column, format, end.subtract(BigInteger.ONE).toString());
    } else if (word.equals("uuid")) {
      add(Kind.PATTERN, column, format, "(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$");
    } else {
      promises.cannotCheck(column + ".format " + word);
    }
  }

  private void limit(Kind kind, String column, Yaml option) {
    add(kind, column, option, Values.limit(option));
  }

  private void count(Kind kind, String column, Yaml option) {
    int sign = Values.number(option).signum();
    if (sign < 0 || (sign == 0 && kind == Kind.MULTIPLE_OF)) {
      throw option.invalid("a positive number").toException();
    }
    add(kind, column, option, Values.number(option).toPlainString());
  }

  private void add(Kind kind, String column, Yaml option, String argument) {
    promises.add(Term.of(kind, List.of(column), option.location()).with(argument));
  }

  private static boolean isSet(Yaml option) {
    return Boolean.TRUE.equals(option.plain());
  }
}
