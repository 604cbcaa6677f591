package dev.weir.connectors.kafka;

import dev.weir.load.source.FeedContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Brings batches of messages into spools, one batch at a time. It can work on the next while the
 * engine takes the last.
 */
final class Fetcher implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final KafkaFeed feed;
  private final FeedContext context;
  private final Decoder decoder;
  private final Cluster cluster;
  private final TopicState topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private @Nullable Ahead ahead;

  /**
   * What a batch is to have. Equal requests get the same messages.
   *
   * @param room the bytes of each partition that has a limit
   */
  record Request(
      SortedMap<Integer, Long> starts, SortedMap<Integer, Long> ends, Map<Integer, Long> room) {}

  /**
   * @param next the offsets that follow the messages
   * @param truncated the partitions that stand at a truncation
   */
  record Fetched(Messages messages, SortedMap<Integer, Long> next, SortedSet<Integer> truncated) {}

  private record Ahead(Request request, CompletableFuture<Fetched> result) {}

  Fetcher(KafkaFeed feed, FeedContext context, Decoder decoder, Cluster cluster, TopicState topic) {
    this.feed = feed;
    this.context = context;
    this.decoder = decoder;
    this.cluster = cluster;
    this.topic = topic;
    this.consumer = cluster.newConsumer();
  }

  /** Begins on the request that is likely to come next. A fault shows only if it does come. */
  void expect(Request request) {
    Supplier<Path> files = context.filesAhead();
    ahead =
        new Ahead(
            request,
            CompletableFuture.supplyAsync(
                () -> {
                  // The last batch's fetches have outlived the young generation, and would pile up.
                  System.gc();
                  return read(request, files);
                },
                work -> new Thread(work, "weir-kafka-fetch").start()));
  }

  Fetched fetch(Request request) {
    Ahead begun = ahead;
    if (begun == null || !begun.request().equals(request)) {
      discardAhead();
      return read(request, context::newFile);
    }
    ahead = null;
    try {
      return begun.result().join();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  /**
   * Drops what is fetched ahead, whose files last for one batch only. It waits for the work to end,
   * since the consumer and the decoder serve one thread at a time.
   */
  void discardAhead() {
    if (ahead != null) {
      ahead.result().handle((unwanted, failure) -> true).join();
      ahead = null;
    }
  }

  private Fetched read(Request request, Supplier<Path> files) {
    try (Messages messages = new Messages(feed, decoder, context, files)) {
      SortedMap<Integer, Long> next = new TreeMap<>(request.starts());
      SortedSet<Integer> truncated =
          poll(next, request.ends(), new HashMap<>(request.room()), messages);
      if (!cluster.topicId().equals(topic.id())) {
        throw new TimeoutException("The topic was made again while it was being read.");
      }
      return new Fetched(messages, next, truncated);
    }
  }

  /**
   * Takes each partition's messages up to its end, up to a truncation, or until it has no room.
   *
   * @param next moves on with what is taken
   * @param room the bytes left to each partition that has a limit
   * @return the partitions that stand at a truncation
   */
  private SortedSet<Integer> poll(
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
    consumer.assign(open);
    consumer.resume(open);
    open.forEach(each -> consumer.seek(each, firstRead(each, next)));
    SortedSet<Integer> truncated = new TreeSet<>();
    long lastProgress = System.nanoTime();
    while (!open.isEmpty()) {
      context.access().cancellation().check();
      ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
      Map<Integer, Long> before = Map.copyOf(next);
      for (TopicPartition partition : List.copyOf(open)) {
        long end = ends.getOrDefault(partition.partition(), 0L);
        long left = room.getOrDefault(partition.partition(), Long.MAX_VALUE);
        for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
          if (record.offset() >= end) {
            break;
          }
          if (record.offset() < before.getOrDefault(record.partition(), 0L)) {
            messages.follow(record);
            continue;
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
        long reached = Math.min(end, consumer.position(partition));
        next.merge(partition.partition(), reached, Math::max);
        if (reached == end) {
          open.remove(partition);
          consumer.pause(List.of(partition));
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

  /** The last batch may have ended between one of Debezium's deletions and its tombstone. */
  private long firstRead(TopicPartition partition, Map<Integer, Long> starts) {
    long start = starts.getOrDefault(partition.partition(), 0L);
    boolean looksBack =
        feed.format().value() == MessageFormat.Value.DEBEZIUM
            && start > topic.starts().getOrDefault(partition.partition(), start);
    return looksBack ? start - 1 : start;
  }

  @Override
  public void close() {
    consumer.wakeup();
    discardAhead();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
