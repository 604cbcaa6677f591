package dev.weir.jdbc.read;

import dev.weir.jdbc.Database;
import dev.weir.jdbc.read.Extract.Filter;
import dev.weir.jdbc.read.Extract.Rows;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.project.loads.Setting;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives what is due in one batch, after any that a person has decided about. */
final class JdbcReader implements FeedReader {
  private final JdbcFeed feed;
  private final Database database;
  private final FeedContext context;
  private boolean exhausted;

  JdbcReader(JdbcFeed feed, Database database, FeedContext context) {
    this.feed = feed;
    this.database = database;
    this.context = context;
  }

  @Override
  public Optional<Batch> next(@Nullable String from, @Nullable String until) {
    if (exhausted) {
      return Optional.empty();
    }
    Extract extract = new Extract(feed, database, context);
    Setting cursor = feed.cursor();
    if (cursor == null) {
      Rows rows = extract.fetch(extract.all(), Filter.NONE);
      exhausted = true;
      Batch batch = extract.batch(feed.name(), Position.of(from).whole(), rows, rows.query());
      return Optional.of(batch.with(new Effect.Whole()));
    }
    Position start = Position.of(from);
    Cursor column = new Cursor(extract.require(cursor), extract, database, context.session());
    Identity identity = Identity.choose(feed, database, extract, column, start, context.load());
    Increment increment = new Increment(feed, extract, column, identity, start, context);
    Position end = until == null ? null : Position.of(until);
    if (end != null && end.scope().equals(identity.scope())) {
      boolean published =
          end.generation() <= Position.of(context.storedPosition().orElse(null)).generation();
      Batch batch = published ? increment.again(end) : increment.upTo(end);
      if (published || batch.count() > 0) {
        return Optional.of(batch);
      }
    }
    Batch batch = increment.upTo(null);
    exhausted = true;
    return Optional.of(batch);
  }

  @Override
  public void close() {
    database.close();
  }
}
