package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Config;
import dev.weir.project.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One level of a section of dbt_project.yml, such as {@code models}. As in dbt, a key is a config
 * if it starts with a plus or its value is no mapping; any other names a package, folder or node.
 */
final class ConfigTree {
  private final Yaml written;
  private final Set<String> validKeys;
  private final Map<String, Yaml> values = new LinkedHashMap<>();
  private final Map<String, Yaml> texts = new LinkedHashMap<>();
  private final Map<String, ConfigTree> branches = new LinkedHashMap<>();

  /** The next part of the fqn of each node that came this way. */
  private final Set<String> sought = ConcurrentHashMap.newKeySet();

  ConfigTree(Yaml written, Yaml unrendered, Set<String> validKeys) {
    this.written = written;
    this.validKeys = validKeys;
    written
        .entries()
        .forEach(
            (key, value) -> {
              Yaml text = unrendered.isMapping() ? unrendered.get(key) : value;
              if (key.startsWith("+")) {
                values.put(key.substring(1).strip(), value);
                texts.put(key.substring(1).strip(), text);
              } else if (value.isMapping()) {
                branches.put(key, new ConfigTree(value, text, validKeys));
              } else if (!value.isNull() || validKeys.contains(key)) {
                values.put(key, value);
                texts.put(key, text);
              }
            });
  }

  /** Lays each level along an fqn over a config, the most specific last. */
  Config apply(Config general, List<String> fqn) {
    Config config = general.with(values, texts);
    if (fqn.isEmpty() || branches.isEmpty()) {
      return config;
    }
    sought.add(fqn.get(0));
    ConfigTree branch = branches.get(fqn.get(0));
    return branch == null ? config : branch.apply(config, fqn.subList(1, fqn.size()));
  }

  /** Warns of each branch that no node has reached: a misspelt folder loses its configs. */
  void reportUnused(Warnings warnings) {
    branches.forEach(
        (name, branch) -> {
          if (sought.contains(name)) {
            branch.reportUnused(warnings);
            return;
          }
          Problem problem =
              Problem.of(ErrorCode.UNKNOWN_KEY, "The configs under '%s' apply to no node.", name)
                  .at(branch.written.location());
          warnings.add(
              validKeys.contains(name)
                  ? problem.withHint("To set the config of that name, write '+" + name + "'.")
                  : problem.suggesting(name, sought));
        });
  }
}
