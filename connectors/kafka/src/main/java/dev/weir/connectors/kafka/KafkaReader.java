package dev.weir.connectors.kafka;

import dev.weir.base.Finding.Severity;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Cuts a topic into batches, up to the ends that it had when the reader was opened. */
final class KafkaReader implements FeedReader {
  /** A batch ends once it has about so many bytes of keys and values. */
  static final long BATCH_BYTES = 64L << 20;

  private final KafkaFeed feed;
  private final FeedContext context;
  private final Decoder decoder;
  private final Cluster cluster;
  private final TopicState topic;
  private @Nullable Fetcher fetcher;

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
    if (fetcher != null && (broken.isPresent() || from.backlog(topic.ends()) == 0)) {
      fetcher.discardAhead();
    }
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
    try {
      Fetcher.Fetched fetched =
          fetcher()
              .fetch(
                  decided.isPresent()
                      ? new Fetcher.Request(from.offsets(), plan.offsets(), Map.of())
                      : bounded(from, plan));
      Position reached = from.at(fetched.next(), plan.horizon());
      if (decided.isEmpty() && reached.backlog(topic.ends()) > 0) {
        fetcher().expect(bounded(reached, plan(reached)));
      }
      if (fetched.messages().isEmpty() && !fetched.truncated().isEmpty()) {
        return Optional.of(truncation(from, reached, fetched.truncated().first()));
      }
      return Optional.of(
          fetched.messages().batch(from.rangesTo(topic.name(), fetched.next()), reached));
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
   * Gives each partition its own share of a batch's bytes, so that where the batch ends does not
   * depend on which partition answers first.
   */
  private static Fetcher.Request bounded(Position from, Position plan) {
    double perOffset = (double) BATCH_BYTES / from.backlog(plan.offsets());
    Map<Integer, Long> room = new HashMap<>();
    plan.offsets()
        .forEach(
            (partition, end) ->
                room.put(partition, (long) Math.ceil(perOffset * (end - from.offset(partition)))));
    return new Fetcher.Request(from.offsets(), plan.offsets(), room);
  }

  private Fetcher fetcher() {
    if (fetcher == null) {
      fetcher = new Fetcher(feed, context, decoder, cluster, topic);
    }
    return fetcher;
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
      if (fetcher != null) {
        fetcher.close();
      }
    }
  }
}
