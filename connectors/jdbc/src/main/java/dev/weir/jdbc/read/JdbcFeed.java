package dev.weir.jdbc.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jdbc.Database;
import dev.weir.jdbc.Endpoint;
import dev.weir.jdbc.TableName;
import dev.weir.jdbc.dialect.Dialect.Use;
import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Pii;
import dev.weir.project.loads.Setting;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a query, of which exactly one is given.
 *
 * @param cursor null if the source is read whole
 * @param identity the columns that tell apart rows of one cursor value, if the user names them
 */
record JdbcFeed(
    Endpoint endpoint,
    @Nullable TableName table,
    @Nullable Setting query,
    @Nullable Setting cursor,
    List<Setting> identity,
    @Nullable Lookback lookback,
    Deletes deletes)
    implements Feed {

  /** What becomes of a stored key that the source no longer has. */
  enum Deletes {
    IGNORE,
    COMPARE
  }

  /** What people call the source. */
  String name() {
    return table == null ? "the query" : table.text();
  }

  @Override
  public List<String> definition() {
    Stream<String> texts = Stream.of(query, cursor).map(each -> each == null ? "" : each.text());
    return Stream.concat(Stream.of(name(), deletes.name()), texts).toList();
  }

  @Override
  public void check(LoadDefinition load) {
    if (cursor != null && load.mode() == Mode.REPLACE) {
      refuse(
          "A 'cursor' gives only the new rows, which would replace all the others.",
          "Remove the cursor, or set the mode to append or upsert.");
    }
    for (Pii.Entry masked : load.pii().masked()) {
      masked.refuseIn(
          Stream.ofNullable(cursor).toList(),
          "its last value is kept in the lake",
          "Name another column.");
    }
    if (deletes == Deletes.COMPARE && load.mode() != Mode.UPSERT) {
      refuse("'deletes: compare' needs mode: upsert.", "Set that mode, and a 'key' to compare.");
    }
    if (deletes == Deletes.COMPARE && lookback != null) {
      refuse("'deletes: compare' has to see every key.", "Remove 'lookback'.");
    }
  }

  private void refuse(String message, String hint) {
    throw Problem.of(ErrorCode.INVALID_CONFIG, "%s", message)
        .at(endpoint.url().location())
        .withHint(hint)
        .toException();
  }

  @Override
  public FeedReader open(FeedContext context) {
    return new JdbcReader(this, Database.open(endpoint, context.access(), Use.READING), context);
  }

  /** No cheap question shows that a database has no late or changed row. */
  @Override
  public boolean knowsWhatIsDue() {
    return false;
  }

  @Override
  public List<String> pending(@Nullable String position, Access access) {
    return List.of(position == null ? "all of " + name() : "whatever has changed in " + name());
  }
}
