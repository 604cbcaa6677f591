package dev.weir.connectors.kafka;

import static dev.weir.connectors.kafka.Broker.bytes;

import dev.weir.load.OneLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A project whose load reads a topic of its own. */
@ExtendWith(Broker.Shared.class)
abstract class TopicFixture {
  static final String UPSERT = "mode: upsert, key: [id],";

  Broker broker;
  String topic;
  OneLoad load;

  @BeforeEach
  void makeTopic(Broker shared, @TempDir Path folder) throws Exception {
    broker = shared;
    topic = broker.newTopic(1, Map.of());
    load = new OneLoad(folder, Map.of("PASSWORD", Broker.PASSWORD));
  }

  /** Each text is keys in YAML, with a comma after each. */
  void define(String keys, String from) throws IOException {
    load.define(
        "%s from: {%s kafka: '%s', topic: %s}".formatted(keys, from, broker.address(), topic));
  }

  /** Sends JSON that is written with single quotes. */
  void send(int partition, String key, String value) throws Exception {
    broker.send(topic, partition, json(key), json(value));
  }

  void send(String... values) throws Exception {
    for (String value : values) {
      send(0, null, value);
    }
  }

  static byte[] json(String text) {
    return text == null ? null : bytes(text.replace('\'', '"'));
  }

  List<String> reasons() {
    return load.sql("select _reason from raw.items__quarantine order by _line");
  }
}
