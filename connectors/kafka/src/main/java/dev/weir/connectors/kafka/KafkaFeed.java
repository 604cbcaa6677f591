package dev.weir.connectors.kafka;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One topic, as a load's source.
 *
 * @param batchSize the most messages in a batch
 */
record KafkaFeed(
    ClientSettings client,
    Setting topic,
    MessageFormat format,
    List<Metadata> metadata,
    long batchSize)
    implements Feed {
  @Override
  public List<String> definition() {
    List<String> parts =
        new ArrayList<>(List.of("kafka", topic.text(), "" + format.value(), "" + metadata));
    format.encodings().forEach(each -> parts.add(each.key() + ": " + each.text()));
    return parts;
  }

  @Override
  public void check(LoadDefinition load) {
    if (format.value() == MessageFormat.Value.DEBEZIUM && load.mode() != Mode.UPSERT) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "Debezium events update and delete rows, so the load needs a key.")
          .at(load.location())
          .withHint("Add 'mode: upsert' and the source table's 'key'. 'scd: 2' keeps the history.")
          .toException();
    }
    if (load.mode() == Mode.REPLACE) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "A topic is never complete, so it cannot replace a table.")
          .at(load.location())
          .withHint("Use 'mode: append' for every message, or 'upsert' for the latest of each key.")
          .toException();
    }
  }

  @Override
  public FeedReader open(FeedContext context) {
    return new KafkaReader(this, context);
  }

  @Override
  public List<String> pending(@Nullable String position, Access access) {
    try (Cluster cluster = new Cluster(client, topic, access)) {
      TopicState state = cluster.state();
      Position from = Position.read(position, state);
      Optional<TopicState.Break> broken = state.breakSince(from);
      if (broken.isPresent()) {
        return List.of(broken.get().name());
      }
      return state.ends().equals(from.offsets())
          ? List.of()
          : List.of(from.rangesTo(topic.text(), state.ends()));
    }
  }
}
