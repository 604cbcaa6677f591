package dev.weir.project.loads;

import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;

/**
 * A value that can be checked only against the data, so it keeps the place where it was written.
 *
 * @param key the key that it stands under
 */
public record Setting(String key, String text, Location location) {
  /** The text as a column's name, which may stand in double quotes as it would in SQL. */
  public String name() {
    boolean quoted = text.length() > 2 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
  }

  public static Setting of(Yaml value) {
    if (value.text().isBlank()) {
      throw value.invalid("more than spaces").toException();
    }
    return new Setting(value.key(), value.text(), value.location());
  }
}
