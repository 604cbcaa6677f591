package dev.weir.benchmark.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import dev.weir.benchmark.Result;
import dev.weir.connectors.kafka.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic of JSON messages. */
record KafkaSource(Broker broker) implements Source {
  private static final int PARTITIONS = 4;

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A message that is lost shows as a wrong answer.
  public Delivery fill(Orders orders, Path folder) throws Exception {
    String topic = broker.newTopic(PARTITIONS, Map.of());
    Path file = orders.jsonLines();
    Map<String, Object> settings =
        Map.of("batch.size", 1 << 19, "linger.ms", 100, "compression.type", "lz4");
    try (KafkaProducer<byte[], byte[]> producer = broker.newProducer(settings);
        Stream<String> lines = Files.lines(file)) {
      Iterator<String> messages = lines.iterator();
      for (long count = 0; messages.hasNext(); count++) {
        byte[] value = messages.next().getBytes(UTF_8);
        producer.send(new ProducerRecord<>(topic, (int) (count % PARTITIONS), null, value));
      }
    }
    String expected = BareConsumer.answer(orders.rows(), Files.size(file) - orders.rows());
    return new Delivery(
        "kafka: '%s', topic: %s".formatted(broker.address(), topic),
        List.of(() -> consume(topic, folder, expected)));
  }

  private Result.Peer consume(String topic, Path folder, String expected) throws Exception {
    List<String> java =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            BareConsumer.classPath(),
            BareConsumer.class.getName());
    Measurement run = new Program(java, folder, Map.of()).run(broker.address(), topic);
    Answers.require("The bare consumer", expected, run.output().strip());
    return new Result.Peer("bare consumer", run);
  }
}
