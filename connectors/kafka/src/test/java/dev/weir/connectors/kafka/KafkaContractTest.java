package dev.weir.connectors.kafka;

import static dev.weir.connectors.kafka.Broker.bytes;

import dev.weir.base.Json;
import dev.weir.load.ConnectorContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Broker.Shared.class)
class KafkaContractTest extends ConnectorContract {
  private final Broker broker;
  private final String topic;

  KafkaContractTest(Broker broker) throws Exception {
    this.broker = broker;
    this.topic = broker.newTopic(3, Map.of());
  }

  @Override
  protected String from() {
    return "{kafka: '%s', topic: %s, batch_size: 30}".formatted(broker.address(), topic);
  }

  @Override
  protected void deliver(List<Item> items) throws Exception {
    for (Item item : items) {
      broker.send(topic, (int) item.id() % 3, null, bytes(Json.write(item)));
    }
  }
}
