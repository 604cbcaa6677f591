package dev.weir.connectors.kafka;

import dev.weir.base.Finding.Severity;
import dev.weir.load.source.Effect.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a topic held at one moment.
 *
 * @param id empty if the broker gives topics none
 * @param starts the oldest offset that each partition keeps
 * @param ends each partition's next offset, or the first of its oldest open transaction
 */
record TopicState(
    String name, String id, SortedMap<Integer, Long> starts, SortedMap<Integer, Long> ends) {
  /** A reason why loading cannot go on from a position, and where it goes on after approval. */
  record Break(String name, Notice notice, Position resumed) {}

  Optional<Break> breakSince(Position from) {
    boolean hasIds = !id.isEmpty() && !from.topicId().isEmpty();
    boolean shrunk =
        from.offsets().entrySet().stream()
            .anyMatch(next -> next.getValue() > ends.getOrDefault(next.getKey(), -1L));
    if (hasIds ? !id.equals(from.topicId()) : shrunk) {
      return Optional.of(recreated(from));
    }
    SortedMap<Integer, Long> resumed = new TreeMap<>();
    List<String> losses = new ArrayList<>();
    ends.forEach(
        (partition, end) -> {
          long next = from.offset(partition);
          long start = starts.getOrDefault(partition, 0L);
          resumed.put(partition, Math.min(Math.max(next, start), end));
          if (next < start) {
            losses.add(
                "offsets %d to %d of partition %d were removed before they were loaded"
                    .formatted(next, start - 1, partition));
          } else if (next > end) {
            losses.add(
                "partition %d was loaded up to offset %d, and has been cut back to %d"
                    .formatted(partition, next - 1, end - 1));
          }
        });
    if (losses.isEmpty()) {
      return Optional.empty();
    }
    Notice notice =
        new Notice(
            "offsets_lost",
            Severity.HOLD,
            "The topic '" + name + "' has lost messages: " + String.join("; ", losses) + ".",
            "`weir approve` carries on without them. To lose no more, load more often or lengthen"
                + " the topic's retention.");
    return Optional.of(
        new Break(
            from.rangesTo(name, resumed) + " (lost)", notice, from.at(resumed, from.horizon())));
  }

  /** Whether an earlier position is of this topic, and aimed at nothing that it lacks now. */
  boolean covers(Position earlier) {
    return earlier.topicId().equals(id)
        && earlier.horizon().entrySet().stream()
            .allMatch(end -> end.getValue() <= ends.getOrDefault(end.getKey(), -1L));
  }

  private Break recreated(Position from) {
    Notice notice =
        new Notice(
            "topic_recreated",
            Severity.HOLD,
            "The topic '%s' is not the one that was loaded so far: it was made again, or is another."
                .formatted(name),
            "`weir approve` keeps the stored rows and loads this topic from its oldest message.");
    return new Break(
        name + " (recreated)", notice, new Position(id, starts, new TreeMap<>(), from.columns()));
  }
}
