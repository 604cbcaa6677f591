package dev.weir.project.parse;

import dev.weir.project.manifest.Version;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes the entry of a versioned model apart. */
final class Versions {
  private Versions() {}

  /** One entry for each version, with all that it inherits. Any other entry stays as it is. */
  static List<Properties> expand(Properties model) {
    List<Yaml> versions = model.entry().get("versions").items();
    Optional<Yaml> stated = model.entry().find("latest_version");
    if (versions.isEmpty() && stated.isEmpty()) {
      return List.of(model);
    }
    TreeMap<Yaml, Yaml> numbers = new TreeMap<>(Version.ORDER);
    for (Yaml version : versions) {
      Yaml number = version.require("v");
      Yaml earlier = numbers.put(number, number);
      if (earlier != null) {
        throw Duplicates.of("The version " + number.text(), number.location(), earlier.location());
      }
    }
    if (stated.isPresent() && !numbers.containsKey(stated.get())) {
      throw stated.get().invalid("one of the model's versions").toException();
    }
    Yaml latest = stated.orElseGet(numbers::lastKey);
    return versions.stream()
        .map(
            version ->
                new Properties(
                    model.file(),
                    inherit(model.entry(), version),
                    Optional.of(new Version(version.require("v"), latest))))
        .toList();
  }

  /** The names of the files that may define a node, the first that exists being the one. */
  static List<String> fileNames(Properties model) {
    if (model.version().isEmpty()) {
      return List.of(model.name());
    }
    Version version = model.version().get();
    String own =
        model
            .entry()
            .find("defined_in")
            .map(Yaml::text)
            .orElse(model.name() + "_v" + version.text());
    return version.isLatest() ? List.of(own, model.name()) : List.of(own);
  }

  private static Yaml inherit(Yaml model, Yaml version) {
    Map<String, Yaml> entries = new LinkedHashMap<>(model.entries());
    // As in dbt, each version has a deprecation date of its own or none.
    entries.keySet().removeAll(List.of("versions", "deprecation_date"));
    if (!Properties.testsOf(version).isNull()) {
      entries.keySet().removeAll(List.of("tests", "data_tests"));
    }
    version
        .entries()
        .forEach(
            (key, value) -> {
              if (!value.isNull()) {
                entries.put(key, value);
              }
            });
    entries.put("config", merged(model.get("config"), version.get("config")));
    entries.put("columns", Yaml.list("columns", columns(model, version), version.location()));
    return Yaml.mapping(model.key(), entries, version.location());
  }

  private static Yaml merged(Yaml general, Yaml specific) {
    if (general.isList() && specific.isList() && specific.key().matches("tags|p(re|ost)[-_]hook")) {
      List<Yaml> both = new ArrayList<>(general.items());
      both.addAll(specific.items());
      return Yaml.list(specific.key(), both, specific.location());
    }
    if (!general.isMapping() || !specific.isMapping()) {
      return specific.isNull() ? general : specific;
    }
    Map<String, Yaml> entries = new LinkedHashMap<>(general.entries());
    specific.entries().forEach((key, value) -> entries.merge(key, value, Versions::merged));
    return Yaml.mapping(specific.key(), entries, specific.location());
  }

  /** The model's columns that the version includes, and then its own. */
  private static List<Yaml> columns(Yaml model, Yaml version) {
    Map<String, Yaml> columns = new LinkedHashMap<>();
    model
        .get("columns")
        .items()
        .forEach(column -> columns.put(column.require("name").text(), column));
    List<Yaml> own = new ArrayList<>();
    for (Yaml item : version.get("columns").items()) {
      if (item.find("name").isPresent()) {
        own.add(item);
        continue;
      }
      Yaml included = item.allowOnly(List.of("include", "exclude")).get("include");
      if (included.isList()) {
        columns.keySet().retainAll(included.texts());
      } else if (!included.isNull() && !List.of("all", "*").contains(included.text())) {
        throw included.invalid("'all', '*' or a list of columns").toException();
      }
      columns.keySet().removeAll(item.get("exclude").texts());
    }
    own.forEach(
        column -> columns.merge(column.require("name").text(), column, Versions::redefined));
    return List.copyOf(columns.values());
  }

  /** As in dbt, a column that a version describes again keeps the model's tests as well. */
  private static Yaml redefined(Yaml inherited, Yaml own) {
    Map<String, Yaml> tests = new LinkedHashMap<>();
    for (Yaml column : List.of(inherited, own)) {
      Properties.testsOf(column)
          .items()
          .forEach(test -> tests.put(String.valueOf(test.plain()), test));
    }
    return own.with(Yaml.of("tests", null, own.location()))
        .with(Yaml.list("data_tests", List.copyOf(tests.values()), own.location()));
  }
}
