package dev.weir.connectors.kafka;

import dev.weir.project.loads.Secret;
import dev.weir.project.yaml.Yaml;
import org.jspecify.annotations.Nullable;

/** A user and a password, which come together or not at all. */
record Login(String user, Secret password) {
  static @Nullable Login of(Yaml settings) {
    if (settings.find("user").isEmpty() && settings.find("password").isEmpty()) {
      return null;
    }
    return new Login(settings.require("user").text(), Secret.of(settings.require("password")));
  }
}
