package dev.weir.project.loads;

import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;

/**
 * A value that can be checked only against the data, so it keeps the place where it was written.
 *
 * @param key the key that it stands under
 */
public record Setting(String key, String text, Location location) {
  public static Setting of(Yaml value) {
    if (value.text().isBlank()) {
      throw value.invalid("more than spaces").toException();
    }
    return new Setting(value.key(), value.text(), value.location());
  }
}
