package dev.weir.project.manifest;

import dev.weir.base.Json;
import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * A template whose statements run before or after a node.
 *
 * @param transaction false for a hook that dbt runs before the node's transaction or after it
 */
public record Hook(String sql, boolean transaction, Location location) {
  /** The side of the node on which a hook runs. */
  public enum When {
    PRE,
    POST;

    /** The key in a config. */
    public String key() {
      return this == PRE ? "pre-hook" : "post-hook";
    }
  }

  /** Reads a hook in any of its spellings: a template, a mapping, or a mapping as JSON text. */
  public static Hook of(Yaml written) {
    Yaml hook = written;
    if (written.isText() && written.text().strip().startsWith("{\"")) {
      hook = fromJson(written);
    }
    if (!hook.isMapping()) {
      return new Hook(hook.isNull() ? "" : hook.text(), true, written.location());
    }
    return new Hook(
        hook.require("sql").text(),
        hook.find("transaction").map(Yaml::flag).orElse(true),
        written.location());
  }

  private static Yaml fromJson(Yaml text) {
    try {
      return Yaml.of(text.key(), Json.read(text.text(), Map.class), text.location());
    } catch (UncheckedIOException malformed) {
      throw text.invalid("SQL or a JSON object").toException(malformed);
    }
  }
}
