package dev.weir.connectors.kafka;

import dev.weir.base.Digest;
import dev.weir.base.Json;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a topic has been loaded.
 *
 * @param topicId changes when a topic is deleted and made again
 * @param offsets the next offset of each partition
 * @param horizon the ends that the last batch was cut towards
 * @param columns each column that the messages have had
 */
record Position(
    String topicId,
    SortedMap<Integer, Long> offsets,
    SortedMap<Integer, Long> horizon,
    SortedMap<String, Presence> columns) {
  private static final int MOST_RANGES_SHOWN = 8;

  /** Whether every message so far has had a column. Only then is a batch without it a surprise. */
  enum Presence {
    ALWAYS,
    SOMETIMES
  }

  /** A first load starts at the oldest message kept, and a new partition at its very first. */
  static Position read(@Nullable String text, TopicState topic) {
    if (text == null) {
      return new Position(topic.id(), topic.starts(), new TreeMap<>(), new TreeMap<>());
    }
    Position stored =
        isOne(text)
            ? Json.read(text, Position.class)
            : new Position("none", new TreeMap<>(Map.of(-1, 0L)), new TreeMap<>(), new TreeMap<>());
    SortedMap<Integer, Long> offsets = new TreeMap<>(stored.offsets);
    topic.ends().keySet().forEach(partition -> offsets.putIfAbsent(partition, 0L));
    return new Position(stored.topicId, offsets, stored.horizon, stored.columns);
  }

  /** A load may have had a source of another kind before. */
  static boolean isOne(String text) {
    return text.startsWith("{\"topic_id\":");
  }

  long offset(int partition) {
    return offsets.getOrDefault(partition, 0L);
  }

  Position at(SortedMap<Integer, Long> next, SortedMap<Integer, Long> towards) {
    return new Position(topicId, next, towards, columns);
  }

  /** How many offsets lie between here and some ends. */
  long backlog(SortedMap<Integer, Long> ends) {
    return ends.entrySet().stream()
        .mapToLong(end -> Math.max(0, end.getValue() - offset(end.getKey())))
        .sum();
  }

  /**
   * The ends of a batch of at most so many offsets. Each partition gives the same share of its
   * backlog, so they keep roughly in step, and the same question always gets the same cut.
   */
  SortedMap<Integer, Long> cut(SortedMap<Integer, Long> ends, long most) {
    double share = Math.min(1, (double) most / backlog(ends));
    SortedMap<Integer, Long> cut = new TreeMap<>(offsets);
    long room = most;
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      long waiting = Math.max(0, end.getValue() - offset(end.getKey()));
      long taken = Math.min(Math.min(room, waiting), (long) Math.ceil(waiting * share));
      cut.merge(end.getKey(), taken, Long::sum);
      room -= taken;
    }
    return cut;
  }

  String text() {
    return Json.write(this);
  }

  /** Names the messages from here up to some offsets, such as {@code orders 0:100-250 1:7-7}. */
  String rangesTo(String topic, SortedMap<Integer, Long> next) {
    List<String> ranges =
        next.entrySet().stream()
            .filter(end -> end.getValue() > offset(end.getKey()))
            .map(
                end -> " " + end.getKey() + ":" + offset(end.getKey()) + "-" + (end.getValue() - 1))
            .toList();
    if (ranges.size() <= MOST_RANGES_SHOWN) {
      return topic + String.join("", ranges);
    }
    return "%s%s and %d more (%s)"
        .formatted(
            topic,
            String.join("", ranges.subList(0, MOST_RANGES_SHOWN)),
            ranges.size() - MOST_RANGES_SHOWN,
            Digest.of(ranges).substring(0, 8));
  }
}
