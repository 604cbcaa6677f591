package dev.weir.project.parse;

import dev.weir.project.context.TestCall;
import dev.weir.project.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One item of a {@code data_tests} list, in any of dbt's forms, taken apart.
 *
 * @param test the generic test's name, with its package if one is written
 * @param arguments what the macro gets, apart from the model
 * @param about a mapping of the test's own {@code name} and {@code description}
 */
record TestEntry(String test, Map<String, Yaml> arguments, Map<String, Yaml> config, Yaml about) {
  /** Configs that older projects write among the arguments. */
  static final List<String> LOOSE_CONFIGS =
      List.of(
          "severity",
          "tags",
          "enabled",
          "where",
          "limit",
          "warn_if",
          "error_if",
          "fail_calc",
          "store_failures",
          "store_failures_as",
          "meta",
          "database",
          "schema",
          "alias");

  static TestEntry of(Yaml item, @Nullable String column) {
    Map<String, Yaml> arguments = new LinkedHashMap<>();
    String test;
    if (item.isText()) {
      test = item.text();
    } else if (item.find("test_name").isPresent()) {
      test = item.require("test_name").text();
      arguments.putAll(item.entries());
      arguments.remove("test_name");
    } else if (item.entries().size() == 1) {
      Yaml only = item.entries().values().iterator().next();
      test = only.key();
      arguments.putAll(only.entries());
    } else {
      throw item.invalid("a list of tests with one name each")
          .withHint("Indent the test's arguments and config further than its name.")
          .toException();
    }
    if (column != null) {
      arguments.put(TestCall.COLUMN, Yaml.of(TestCall.COLUMN, column, item.location()));
    }
    take(arguments, List.of("arguments"))
        .values()
        .forEach(each -> arguments.putAll(each.entries()));
    Yaml model = arguments.get(TestCall.MODEL);
    if (model != null) {
      throw model
          .invalid("left out, since the test gets the node that it stands under")
          .toException();
    }
    Map<String, Yaml> config = take(arguments, LOOSE_CONFIGS);
    take(arguments, List.of("config")).values().forEach(each -> config.putAll(each.entries()));
    Yaml about = Yaml.mapping("", take(arguments, List.of("name", "description")), item.location());
    return new TestEntry(test, arguments, config, about);
  }

  /** Removes some keys, and gives those that had a value. */
  private static Map<String, Yaml> take(Map<String, Yaml> from, List<String> keys) {
    Map<String, Yaml> taken = new LinkedHashMap<>();
    for (String key : keys) {
      Yaml value = from.remove(key);
      if (value != null && !value.isNull()) {
        taken.put(key, value);
      }
    }
    return taken;
  }

  @Nullable String namespace() {
    return test.contains(".") ? test.substring(0, test.indexOf('.')) : null;
  }

  String bareName() {
    return test.substring(test.indexOf('.') + 1);
  }
}
