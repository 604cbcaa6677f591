package dev.weir.connectors.kafka;

import dev.weir.base.Finding.Severity;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Cuts a topic into batches, up to the ends that it had when the reader was opened. */
final class KafkaReader implements FeedReader {
  private static final Duration POLL = Duration.ofMillis(100);

  /** A batch ends once it has about so many bytes of keys and values. */
  static final long BATCH_BYTES = 64L << 20;

  private final KafkaFeed feed;
  private final FeedContext context;
  private final Decoder decoder;
  private final Cluster cluster;
  private final TopicState topic;
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;

  KafkaReader(KafkaFeed feed, FeedContext context) {
    this.feed = feed;
    this.context = context;
    this.decoder = new Decoder(feed, context);
    this.cluster = new Cluster(feed.client(), feed.topic(), context.access());
    try {
      this.topic = cluster.state();
    } catch (RuntimeException failure) {
      cluster.close();
      throw failure;
    }
  }

  @Override
  public Optional<Batch> next(@Nullable String fromText, @Nullable String until) {
    Position from = Position.read(fromText, topic);
    Optional<TopicState.Break> broken = topic.breakSince(from);
    if (broken.isPresent()) {
      return broken.map(
          each -> Batch.empty(each.name(), each.resumed().text()).with(each.notice()));
    }
    if (from.backlog(topic.ends()) == 0) {
      return Optional.empty();
    }
    Optional<Position> decided =
        Optional.ofNullable(until)
            .map(text -> Position.read(text, topic))
            .filter(end -> topic.covers(end) && from.backlog(end.offsets()) > 0);
    Position plan = decided.orElseGet(() -> plan(from));
    Map<Integer, Long> room = decided.isPresent() ? new HashMap<>() : room(from, plan);
    if (consumer != null) {
      // The last batch's fetches have outlived the young generation, and would pile up in the old.
      System.gc();
    }
    try (Messages messages = new Messages(feed, decoder, context)) {
      SortedMap<Integer, Long> next = new TreeMap<>(from.offsets());
      SortedSet<Integer> truncated = fetch(next, plan.offsets(), room, messages);
      if (!cluster.topicId().equals(topic.id())) {
        throw new TimeoutException("The topic was made again while it was being read.");
      }
      if (messages.isEmpty() && !truncated.isEmpty()) {
        return Optional.of(truncation(from, from.at(next, plan.horizon()), truncated.first()));
      }
      return Optional.of(
          messages.batch(from.rangesTo(topic.name(), next), from.at(next, plan.horizon())));
    } catch (KafkaException failure) {
      throw cluster.explained(failure);
    }
  }

  /** A topic grows while a run is held, so an answered batch is approached as it was then. */
  private Position plan(Position from) {
    SortedMap<Integer, Long> horizon =
        context.decidedPositions().stream()
            .filter(Position::isOne)
            .map(text -> Position.read(text, topic))
            .filter(topic::covers)
            .map(Position::horizon)
            .filter(ends -> from.backlog(ends) > 0)
            .min(Comparator.comparingLong(from::backlog))
            .orElse(topic.ends());
    return from.at(from.cut(horizon, feed.batchSize()), horizon);
  }

  /**
   * Each partition's own share of a batch's bytes, so that where the batch ends does not depend on
   * which partition answers first.
   */
  private static Map<Integer, Long> room(Position from, Position plan) {
    double perOffset = (double) BATCH_BYTES / from.backlog(plan.offsets());
    Map<Integer, Long> room = new HashMap<>();
    plan.offsets()
        .forEach(
            (partition, end) ->
                room.put(partition, (long) Math.ceil(perOffset * (end - from.offset(partition)))));
    return room;
  }

  /**
   * Takes each partition's messages up to its end, up to a truncation, or until it has no room.
   *
   * @param next moves on with what is taken
   * @param room the bytes left to each partition that has a limit
   * @return the partitions that stand at a truncation
   */
  private SortedSet<Integer> fetch(
      SortedMap<Integer, Long> next,
      SortedMap<Integer, Long> ends,
      Map<Integer, Long> room,
      Messages messages) {
    Set<TopicPartition> open = new LinkedHashSet<>();
    ends.forEach(
        (partition, end) -> {
          if (next.getOrDefault(partition, 0L) < end) {
            open.add(new TopicPartition(topic.name(), partition));
          }
        });
    KafkaConsumer<byte[], byte[]> client = assigned(open, next);
    SortedSet<Integer> truncated = new TreeSet<>();
    long lastProgress = System.nanoTime();
    while (!open.isEmpty()) {
      context.access().cancellation().check();
      ConsumerRecords<byte[], byte[]> polled = client.poll(POLL);
      Map<Integer, Long> before = Map.copyOf(next);
      for (TopicPartition partition : List.copyOf(open)) {
        long end = ends.getOrDefault(partition.partition(), 0L);
        long left = room.getOrDefault(partition.partition(), Long.MAX_VALUE);
        for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
          if (record.offset() >= end) {
            break;
          }
          left -=
              Math.max(0L, record.serializedKeySize()) + Math.max(0, record.serializedValueSize());
          if (!messages.add(record)) {
            truncated.add(record.partition());
            end = record.offset();
          } else if (left <= 0) {
            end = record.offset() + 1;
          }
        }
        room.put(partition.partition(), left);
        // The position also passes what no message stands for: markers, aborts and compaction.
        long reached = Math.min(end, client.position(partition));
        next.put(partition.partition(), reached);
        if (reached == end) {
          open.remove(partition);
          client.pause(List.of(partition));
        }
      }
      if (!before.equals(next)) {
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > cluster.patience().toNanos()) {
        throw new TimeoutException("No message came from " + open + ".");
      }
    }
    return truncated;
  }

  private KafkaConsumer<byte[], byte[]> assigned(
      Set<TopicPartition> partitions, Map<Integer, Long> offsets) {
    KafkaConsumer<byte[], byte[]> client = consumer == null ? cluster.newConsumer() : consumer;
    consumer = client;
    client.assign(partitions);
    client.resume(partitions);
    partitions.forEach(each -> client.seek(each, offsets.getOrDefault(each.partition(), 0L)));
    return client;
  }

  /** A truncation is a batch of its own, so that the answer to it decides nothing else. */
  private Batch truncation(Position from, Position reached, int partition) {
    SortedMap<Integer, Long> next = new TreeMap<>(reached.offsets());
    next.merge(partition, 1L, Long::sum);
    Batch batch =
        Batch.empty(from.rangesTo(topic.name(), next), reached.at(next, reached.horizon()).text());
    String message =
        "The source table was truncated (topic %s, partition %d, offset %d)."
            .formatted(topic.name(), partition, reached.offset(partition));
    if (topic.ends().size() > 1) {
      return batch.with(
          new Effect.Notice(
              "source_truncated",
              Severity.HOLD,
              message + " With several partitions, Weir cannot tell which rows came before that.",
              "`weir approve` carries on and keeps the stored rows. To match the source, have"
                  + " Debezium take a snapshot into a new topic, and load that with --reload."));
    }
    List<String> noKey = Collections.nCopies(context.load().key().size(), "null");
    return batch
        .with(new Effect.KeepOnly("select 1 where false", noKey))
        .with(
            new Effect.Notice(
                "source_truncated",
                Severity.HOLD,
                message,
                "`weir approve` deletes the rows loaded before it; `weir reject` keeps them."));
  }

  @Override
  public void close() {
    try (cluster) {
      if (consumer != null) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
      }
    }
  }
}
