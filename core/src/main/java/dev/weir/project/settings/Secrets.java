package dev.weir.project.settings;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The values of the {@code DBT_ENV_SECRET_} variables, which are never shown. */
public final class Secrets {
  static final String PREFIX = "DBT_ENV_SECRET";

  private final List<String> values;

  public Secrets(Map<String, String> environment) {
    // The longest goes first, or the masking of a part of it would leave the rest to be seen.
    values =
        environment.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(PREFIX) && !entry.getValue().isBlank())
            .map(Map.Entry::getValue)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  public String mask(String text) {
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, "*****");
    }
    return masked;
  }
}
