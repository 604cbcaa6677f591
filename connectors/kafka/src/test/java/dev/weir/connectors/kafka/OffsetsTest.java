package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

class OffsetsTest extends TopicFixture {
  @Test
  void onlyCommittedMessagesLoad() throws Exception {
    define("", "batch_size: 1,");
    try (KafkaProducer<byte[], byte[]> producer =
        broker.newProducer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      begin(producer, 1);
      producer.commitTransaction();
      begin(producer, 2);
      producer.abortTransaction();
      begin(producer, 3);
      send("{'id': 4}");
      assertThat(load.build()).isEqualTo("read=1 inserted=1");

      producer.commitTransaction();
      // Another transaction can begin only once the marker of this one is written.
      begin(producer, 5);
      assertThat(load.build()).isEqualTo("read=2 inserted=2");
      producer.abortTransaction();
    }
    assertThat(load.build()).isEmpty();
    assertThat(load.rows()).containsExactly("1", "3", "4");
    assertThat(broker.admin.listGroups().all().get()).isEmpty();
  }

  @Test
  void compactionLosesNothing() throws Exception {
    topic =
        broker.newTopic(
            1,
            Map.of(
                "cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
    define(UPSERT, "");
    send(0, "1", "{'id': 1, 'version': 0}");
    load.build();
    int version = 0;
    while (firstOffset() < 3) {
      send(0, "1", "{'id': 1, 'version': " + ++version + "}");
    }
    load.build();
    assertThat(load.rows()).containsExactly("1," + version);
  }

  @Test
  void offsetsLostToRetentionHoldTheRun() throws Exception {
    define("", "");
    send("{'id': 1}");
    load.build();
    send("{'id': 2}", "{'id': 3}", "{'id': 4}");
    broker
        .admin
        .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
        .all()
        .get();

    assertThat(load.run(0, "plan")).contains("(lost)");
    assertThat(load.run(1, "build")).contains("offsets 1 to 2 of partition 0 were removed");
    assertThat(load.rows()).containsExactly("1");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("1", "4");
  }

  @Test
  void recreatedTopicHoldsTheRunEvenIfItIsLonger() throws Exception {
    define("", "");
    send("{'id': 1}");
    load.build();
    broker.admin.deleteTopics(List.of(topic)).all().get();
    broker.awaitPartitions(topic, 0);
    broker.create(topic, 1, Map.of());
    sendAfresh(0, "{'id': 2}");
    sendAfresh(0, "{'id': 3}");

    assertThat(load.run(1, "build")).contains("is not the one that was loaded so far");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("1", "2", "3");
  }

  @Test
  void newPartitionsArePickedUpAndTheLaterMessageWins() throws Exception {
    define(UPSERT, "");
    send("{'id': 1, 'version': 1}");
    load.build();
    broker.admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all().get();
    broker.awaitPartitions(topic, 2);
    sendAfresh(1, "{'id': 1, 'version': 2}");
    sendAfresh(1, "{'id': 2, 'version': 1}");
    long later = System.currentTimeMillis() + 1000;
    broker
        .producer
        .send(new ProducerRecord<>(topic, 0, later, null, json("{'id': 1, 'version': 3}")))
        .get();
    broker
        .producer
        .send(new ProducerRecord<>(topic, 0, 1L, null, json("{'id': 1, 'version': 4}")))
        .get();

    assertThat(load.build()).isEqualTo("read=4 stale=2 inserted=1 updated=1");
    assertThat(load.rows()).containsExactly("1,4", "2,1");
  }

  @Test
  void approvalOfALaterBatchOutlastsAGrowingTopic() throws Exception {
    topic = broker.newTopic(2, Map.of());
    define("", "batch_size: 4,");
    for (int id = 0; id < 10; id++) {
      send(id % 2, null, id == 9 ? "oops" : "{'id': " + id + "}");
    }
    assertThat(load.run(1, "build")).contains("partition 1, offset 4: it is not valid JSON");
    for (int id = 10; id < 17; id++) {
      send(0, null, "{'id': " + id + "}");
    }
    load.run(0, "approve");
    assertThat(load.sql("select count(*), count(distinct id) from raw.items"))
        .containsExactly("16,16");
  }

  private void begin(KafkaProducer<byte[], byte[]> producer, int id) throws Exception {
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(topic, json("{'id': " + id + "}"))).get();
  }

  private void sendAfresh(int partition, String value) throws Exception {
    try (KafkaProducer<byte[], byte[]> producer = broker.newProducer(Map.of())) {
      producer.send(new ProducerRecord<>(topic, partition, null, json(value))).get();
    }
  }

  private long firstOffset() {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", broker.address(), "fetch.max.wait.ms", 10);
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(List.of(new TopicPartition(topic, 0)));
      consumer.seekToBeginning(List.of());
      return consumer.poll(Duration.ofSeconds(30)).iterator().next().offset();
    }
  }

  @Test
  void largeMessagesEndABatchEarlyAndARejectedOneIsCounted() throws Exception {
    define("", "");
    String filler = "x".repeat(1_000_000);
    long inFirst = KafkaReader.BATCH_BYTES / filler.length() + 1;
    for (long id = 0; id < inFirst; id++) {
      send("{'id': " + id + ", 'text': '" + filler + "'}");
    }
    send("poison", "{'id': -1, 'text': ''}");

    assertThat(load.run(1, "build")).contains("0:%d-%d".formatted(inFirst, inFirst + 1));
    load.run(0, "reject");
    assertThat(load.build()).isEqualTo("read=%1$d inserted=%1$d rejected=2".formatted(inFirst));
  }
}
