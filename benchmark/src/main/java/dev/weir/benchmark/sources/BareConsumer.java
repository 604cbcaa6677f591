package dev.weir.benchmark.sources;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A program that reads a topic to its end and only counts, with the fetch sizes that Weir uses. */
public final class BareConsumer {
  private BareConsumer() {}

  /** Takes the broker's address and the topic. */
  public static void main(String[] arguments) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            arguments[0],
            "isolation.level",
            "read_committed",
            "enable.metrics.push",
            false,
            "fetch.max.wait.ms",
            50,
            "max.partition.fetch.bytes",
            4 << 20,
            "max.poll.records",
            10_000,
            "receive.buffer.bytes",
            -1);
    long messages = 0;
    long bytes = 0;
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(arguments[1]).stream()
              .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        for (ConsumerRecord<byte[], byte[]> message : consumer.poll(Duration.ofSeconds(1))) {
          messages++;
          bytes += message.value().length;
        }
      }
    }
    System.out.println(answer(messages, bytes));
  }

  static String answer(long messages, long bytes) {
    return messages + " messages of " + bytes + " bytes";
  }

  /** Only what it needs, since opening all of the benchmark's jars would slow its start. */
  static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> entry.matches(".*(classes|/(kafka-clients|lz4|slf4j)[^/]*)"))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
