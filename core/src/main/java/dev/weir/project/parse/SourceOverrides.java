package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Applies the entries by which a project changes the sources of its packages. */
final class SourceOverrides {
  private static final String KEY = "overrides";

  private SourceOverrides() {}

  /** The sources that are no overrides, each with the keys of its override in place of its own. */
  static List<Properties> apply(List<Properties> entries, Warnings warnings) {
    Map<String, Yaml> overrides = new LinkedHashMap<>();
    List<Properties> sources = new ArrayList<>();
    for (Properties entry : entries) {
      Optional<Yaml> owner = entry.entry().find(KEY);
      if (owner.isEmpty()) {
        sources.add(entry);
        continue;
      }
      String name = owner.get().text() + "." + entry.name();
      Yaml earlier = overrides.put(name, entry.entry());
      if (earlier != null) {
        throw Duplicates.of(
            "The override of '" + name + "'", entry.entry().location(), earlier.location());
      }
    }
    Set<String> used = new HashSet<>();
    sources.replaceAll(
        source -> {
          String name = source.packageName() + "." + source.name();
          used.add(name);
          Yaml override = overrides.get(name);
          return override == null
              ? source
              : new Properties(source.file(), patchSource(source.entry(), override));
        });
    overrides.keySet().removeAll(used);
    overrides.forEach(
        (name, override) ->
            warnings.add(
                Problem.of(ErrorCode.NODE_NOT_FOUND, "There is no source '%s' to override.", name)
                    .at(override.location())
                    .suggesting(name, used)));
    return sources;
  }

  private static Yaml patchSource(Yaml source, Yaml override) {
    Map<String, Yaml> patches = new HashMap<>();
    override
        .get("tables")
        .items()
        .forEach(table -> patches.put(table.require("name").text(), table));
    Yaml tables =
        source
            .get("tables")
            .mapChildren(
                table -> patch(table, patches.getOrDefault(table.require("name").text(), table)));
    return patch(source, override).with(tables);
  }

  private static Yaml patch(Yaml entry, Yaml override) {
    Map<String, Yaml> entries = new LinkedHashMap<>(entry.entries());
    if (!Properties.testsOf(override).isNull()) {
      entries.keySet().removeAll(List.of("tests", "data_tests"));
    }
    entries.putAll(override.entries());
    return Yaml.mapping(entry.key(), entries, entry.location());
  }
}
