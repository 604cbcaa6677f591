package dev.weir.connectors.kafka;

import dev.weir.project.loads.Connector;
import dev.weir.project.loads.Origin;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;

/** Reads {@code from: {kafka: ...}}. */
public final class KafkaConnector implements Connector {
  private static final List<String> KEYS =
      List.of(
          "kafka",
          "topic",
          "format",
          "key_format",
          "schema",
          "registry",
          "encodings",
          "metadata",
          "batch_size",
          "user",
          "password",
          "properties");
  private static final long USUAL_BATCH_SIZE = 500_000;

  @Override
  public String word() {
    return "kafka";
  }

  @Override
  public Origin read(Yaml from) {
    from.allowOnly(KEYS);
    long batchSize = from.find("batch_size").map(Yaml::wholeNumber).orElse(USUAL_BATCH_SIZE);
    if (batchSize < 1) {
      throw from.get("batch_size").invalid("at least 1").toException();
    }
    return new KafkaFeed(
        ClientSettings.of(from),
        Setting.of(from.require("topic")),
        MessageFormat.of(from),
        from.get("metadata").oneOrMore().stream()
            .map(each -> each.choice(Metadata.class))
            .distinct()
            .toList(),
        batchSize);
  }
}
