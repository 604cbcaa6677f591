package dev.weir.ops.drill;

import dev.weir.base.Sql;
import dev.weir.load.source.Access;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.load.source.Field;
import dev.weir.project.loads.LoadDefinition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stands in for a database, a topic or a table, whose batches are judged otherwise than files. */
record RecordedFeed(List<Recording> due) implements Feed {
  @Override
  public List<String> definition() {
    return List.of();
  }

  @Override
  public List<String> pending(@Nullable String position, Access access) {
    return after(position).stream().map(Recording::name).toList();
  }

  @Override
  public FeedReader open(FeedContext context) {
    return new FeedReader() {
      @Override
      public Optional<Batch> next(@Nullable String from, @Nullable String until) {
        return after(from).stream().findFirst().map(recording -> batch(recording, context));
      }

      @Override
      public void close() {}
    };
  }

  private List<Recording> after(@Nullable String position) {
    int last = position == null ? -1 : Integer.parseInt(position);
    return due.stream().filter(recording -> recording.number() > last).toList();
  }

  private static Batch batch(Recording recording, FeedContext context) {
    List<Field> fields =
        context.session().describe(recording.query()).stream()
            .map(column -> Field.typed(column.name(), Sql.identifier(column.name()), column.type()))
            .toList();
    Batch batch =
        Batch.of(
            recording.name(),
            String.valueOf(recording.number()),
            recording.query(),
            recording.rows(),
            fields);
    return context.load().mode() == LoadDefinition.Mode.REPLACE
        ? batch.with(new Effect.Whole())
        : batch;
  }
}
