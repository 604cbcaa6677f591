package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jobs.Yard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A job that fires when a topic has new messages. */
@ExtendWith(Broker.Shared.class)
class ArrivalTest {
  @Test
  void messagesAreLoadedAtTheJobsPace(Broker broker, @TempDir Path folder) throws Exception {
    String topic = broker.newTopic(1, Map.of());
    try (Yard yard = new Yard(folder, Map.of())) {
      yard.file(
          "loads/events.yml",
          "loads: [{name: raw.events, from: {kafka: '%s', topic: %s}}]"
              .formatted(broker.address(), topic));
      yard.file("weir.yml", "jobs: [{name: events, when: {arrival: true, every: 1h}}]");
      yard.after(Duration.ZERO);
      assertThat(yard.runs()).as("runs on an empty topic").isEmpty();

      broker.send(topic, 0, null, Broker.bytes("{\"id\": 1}"));
      yard.after(Duration.ofHours(1));
      broker.send(topic, 0, null, Broker.bytes("{\"id\": 2}"));
      yard.after(Duration.ofMinutes(59));
      assertThat(yard.rows("select id from raw.events")).containsExactly("1");

      yard.after(Duration.ofMinutes(1));
      yard.after(Duration.ofHours(1));
      assertThat(yard.runs()).containsExactly("published", "published");
      assertThat(yard.rows("select id from raw.events order by 1")).containsExactly("1", "2");
    }
  }
}
