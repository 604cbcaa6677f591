package dev.weir.model.snapshot;

import static dev.weir.write.Match.INCOMING;
import static dev.weir.write.Match.STORED;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Stage;
import dev.weir.model.HeldRows;
import dev.weir.model.QueryShape;
import dev.weir.model.UniqueKey;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Snapshot.HardDeletes;
import dev.weir.project.manifest.Snapshot.MetaColumns;
import dev.weir.write.ColumnNames;
import dev.weir.write.History;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The staged table of one snapshot, with the columns, types and ids that dbt gives it. After a
 * failure the table may be half changed, so the caller rolls the stage back.
 *
 * @param now the time of the changes that have none of their own
 */
public record SnapshotTable(Snapshot snapshot, Session session, Stage stage, Instant now) {
  /** Records what has changed in a query's rows, running it once. */
  public WriteResult record(String query) {
    List<Column> columns = QueryShape.columns(query, session);
    UniqueKey key = UniqueKey.of(snapshot.uniqueKey(), columns);
    SnapshotColumns stored = new SnapshotColumns(snapshot, session, stage);
    String versions = versions(query, columns, key, stored);
    List<Column> incoming = session.describe(versions);
    try (HeldRows held = HeldRows.of(session, "snapshot_rows", versions, incoming)) {
      key.requireUniqueIn(held.query(), session);
      List<Column> added = stored.makeRoomFor(incoming);
      History history =
          new History(
              meta().validFrom(),
              meta().validTo(),
              meta().scdId(),
              snapshot.validToCurrent().orElse(null),
              changed(columns, added) + " or " + isDeleted(stored),
              absence(stored, incoming),
              now);
      return write(new Write.KeepHistory(held.query(), stored.layout(), key.parts(), history));
    }
  }

  /** Makes the table if there is none, and otherwise only checks the query against it. */
  public void recordNothing(String query) {
    List<Column> columns = QueryShape.columns(query, session);
    SnapshotColumns stored = new SnapshotColumns(snapshot, session, stage);
    String versions = versions(query, columns, UniqueKey.of(snapshot.uniqueKey(), columns), stored);
    stored.makeRoomFor(session.describe(versions));
    write(new Write.Append(versions + " limit 0", stored.layout()));
  }

  /** The query's rows, each as it would be as a first version. */
  private String versions(
      String query, List<Column> columns, UniqueKey key, SnapshotColumns stored) {
    String time = snapshot.updatedAt().map(Sql::enclosed).orElse(dialect().timestamp(now));
    List<String> identity =
        Stream.concat(key.parts().stream().map(part -> part.sql(dialect())), Stream.of(time))
            .toList();
    List<Column> types =
        session.describe(
            IntStream.range(0, identity.size())
                .mapToObj(index -> identity.get(index) + " as __weir_part_" + index)
                .collect(Collectors.joining(", ", "select ", " from " + Sql.enclosed(query))));
    String id =
        History.versionId(
            IntStream.range(0, identity.size())
                .mapToObj(index -> dialect().text(identity.get(index), types.get(index).type()))
                .toList());
    String openEnd = snapshot.validToCurrent().map(Sql::enclosed).orElse("null");
    Map<String, String> values = new LinkedHashMap<>();
    values.put(meta().scdId(), id);
    values.put(meta().updatedAt(), time);
    values.put(meta().validFrom(), time);
    values.put(meta().validTo(), "coalesce(nullif(%1$s, %1$s), %2$s)".formatted(time, openEnd));
    if (stored.marksDeletions()) {
      values.put(meta().isDeleted(), "'False'");
    }
    StringBuilder select = new StringBuilder("select *");
    values.forEach(
        (name, value) -> {
          requireFree(name, columns);
          select.append(", ").append(value).append(" as ").append(dialect().identifier(name));
        });
    return select + " from " + Sql.enclosed(query);
  }

  private String changed(List<Column> columns, List<Column> added) {
    if (snapshot.strategy() == Snapshot.Strategy.TIMESTAMP) {
      // Not valid_from, which is later than the source's time for a row that has returned.
      return "coalesce(%1$s.%3$s < %2$s.%3$s, %2$s.%3$s is not null)"
          .formatted(STORED, INCOMING, dialect().identifier(meta().updatedAt()));
    }
    List<Column> checked =
        snapshot.checkColumns().isEmpty()
            ? columns
            : snapshot.checkColumns().stream()
                .map(Sql::unquoted)
                .map(name -> ColumnNames.require(name, columns, "The query, for its check_cols,"))
                .toList();
    if (checked.stream().anyMatch(added::contains)) {
      return "true";
    }
    return checked.stream()
        .map(column -> dialect().identifier(column.name()))
        .map(name -> "%1$s.%3$s is distinct from %2$s.%3$s".formatted(STORED, INCOMING, name))
        .collect(Collectors.joining(" or "));
  }

  private String isDeleted(SnapshotColumns stored) {
    return stored.marksDeletions()
        ? "(%s.%s is not distinct from 'True')"
            .formatted(STORED, dialect().identifier(meta().isDeleted()))
        : "false";
  }

  private History.@Nullable Absence absence(SnapshotColumns stored, List<Column> incoming) {
    if (snapshot.hardDeletes() == HardDeletes.IGNORE) {
      return null;
    }
    String live = "not " + isDeleted(stored);
    if (snapshot.hardDeletes() == HardDeletes.INVALIDATE) {
      return new History.Absence(live, Optional.empty());
    }
    Map<String, String> marks = new TreeMap<>();
    stored.missingFrom(incoming).forEach(column -> marks.put(column.name(), "null"));
    marks.put(meta().isDeleted(), "'True'");
    Column updatedAt = ColumnNames.findColumn(meta().updatedAt(), incoming).orElseThrow();
    marks.put(updatedAt.name(), History.timeFor(updatedAt, now, dialect()));
    return new History.Absence(live, Optional.of(marks));
  }

  private static void requireFree(String name, List<Column> columns) {
    if (ColumnNames.findColumn(name, columns).isPresent()) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "The query has a column '%s', which is the name of one that the snapshot adds.",
              name)
          .withHint("Rename it in the query, or rename the other in snapshot_meta_column_names.")
          .toException();
    }
  }

  private MetaColumns meta() {
    return snapshot.metaColumns();
  }

  private WriteResult write(Write write) {
    return Writer.apply(session, stage, snapshot.relation(), write);
  }

  private SqlDialect dialect() {
    return session.dialect();
  }
}
