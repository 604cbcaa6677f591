package dev.weir.jdbc;

import dev.weir.load.source.Access;
import dev.weir.project.loads.Secret;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where a database is, and how to sign in.
 *
 * @param properties the driver's, with the user and the password among them
 * @param jars those of a driver that is not included
 */
public record Endpoint(Secret url, SortedMap<String, Secret> properties, List<Setting> jars) {
  public static final List<String> KEYS =
      List.of("jdbc", "user", "password", "properties", "driver");

  public static Endpoint of(Yaml settings) {
    SortedMap<String, Secret> properties = new TreeMap<>();
    Yaml given = settings.get("properties");
    given.allowOnly(given.entries().keySet());
    given.entries().forEach((name, value) -> properties.put(name, Secret.of(value)));
    for (String name : List.of("user", "password")) {
      settings.find(name).ifPresent(value -> properties.put(name, Secret.of(value)));
    }
    return new Endpoint(
        Secret.of(settings.require("jdbc")),
        properties,
        settings.get("driver").oneOrMore().stream().map(Setting::of).toList());
  }

  /** Of the values that are written out, only those whose name sounds secret are masked. */
  Properties reveal(Access access) {
    Properties revealed = new Properties();
    for (Map.Entry<String, Secret> property : properties.entrySet()) {
      Secret value = property.getValue();
      boolean plain =
          value.kind() == Secret.Kind.TEXT
              && !property.getKey().matches("(?i).*(password|pwd|secret|token|key)");
      revealed.setProperty(property.getKey(), plain ? value.words().get(0) : access.reveal(value));
    }
    return revealed;
  }
}
