package dev.weir.connectors.kafka;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a topic's messages are written.
 *
 * @param schema the file of an Avro schema
 * @param encodings by column, for Debezium events that come without their schema
 */
record MessageFormat(
    Value value,
    Key key,
    @Nullable Setting schema,
    SchemaRegistry.@Nullable Address registry,
    List<Setting> encodings) {
  enum Value {
    JSON,
    AVRO,
    DEBEZIUM
  }

  /** With a registry, a key that has its framing is Avro unless it is said to be an integer. */
  enum Key {
    JSON,
    TEXT,
    INTEGER
  }

  static MessageFormat of(Yaml from) {
    boolean hasSchema = from.find("schema").isPresent();
    boolean hasRegistry = from.find("registry").isPresent();
    boolean avro = hasSchema || hasRegistry;
    Value value =
        from.find("format")
            .map(word -> word.choice(Value.class))
            .orElse(avro ? Value.AVRO : Value.JSON);
    if (hasSchema && hasRegistry) {
      throw refused(from, "schema", "'schema' and 'registry' exclude each other.");
    }
    if (value == Value.AVRO && !avro) {
      throw refused(from, "format", "Avro messages need a 'schema' file or a 'registry'.");
    }
    if (value == Value.JSON && avro) {
      throw refused(
          from, "format", "'schema' and 'registry' are for Avro, and the format is json.");
    }
    List<Setting> encodings =
        from.get("encodings").entries().values().stream().map(Setting::of).toList();
    if (!encodings.isEmpty() && (value != Value.DEBEZIUM || avro)) {
      throw refused(from, "encodings", "'encodings' is for Debezium events in JSON.");
    }
    encodings.forEach(ConnectTypes::declared);
    return new MessageFormat(
        value,
        from.find("key_format").map(word -> word.choice(Key.class)).orElse(Key.JSON),
        from.find("schema").map(Setting::of).orElse(null),
        from.find("registry").map(SchemaRegistry.Address::of).orElse(null),
        encodings);
  }

  boolean isAvro() {
    return schema != null || registry != null;
  }

  private static WeirException refused(Yaml from, String key, String message) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "%s", message)
        .at(from.get(key).location())
        .toException();
  }
}
