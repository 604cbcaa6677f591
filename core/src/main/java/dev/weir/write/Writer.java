package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Shortcuts;
import dev.weir.engine.Storage;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Turns queries into staged changes. The session must read the same stage, and one thread at a time
 * writes any one relation. After a failure, the stage is as it was.
 */
public final class Writer {
  private final Session session;
  private final Storage storage;
  private final Stage stage;
  private final RelationName name;

  private Writer(Session session, Stage stage, RelationName name) {
    this.session = session;
    this.storage = session.storage();
    this.stage = stage;
    this.name = name;
  }

  /** Applies a write. One that changes no row of an existing table makes no snapshot. */
  public static WriteResult apply(Session session, Stage stage, RelationName name, Write write) {
    return allOrNothing(stage, name, () -> new Writer(session, stage, name).write(write));
  }

  /** Changes an existing table's columns or partitioning, in the order given. */
  public static void alter(
      Session session, Stage stage, RelationName name, List<SchemaChange> changes) {
    allOrNothing(
        stage,
        name,
        () -> {
          changes.forEach(new Alterer(session, stage, name)::apply);
          return changes;
        });
  }

  /** Makes the name a view. The query is bound at once, so its errors show now. */
  public static void defineView(Session session, Stage stage, RelationName name, String query) {
    Storage.ViewShape shape = session.storage().bindView(query);
    if (stage.find(name).isPresent() && session.analyse(query).relations().contains(name)) {
      throw Problem.of(ErrorCode.DEPENDENCY_CYCLE, "The view %s would read itself.", name)
          .withHint("Materialize it as a table, or take the reference out.")
          .toException();
    }
    stage.defineView(name, query, shape.columns(), shape.properties());
  }

  private static <T> T allOrNothing(Stage stage, RelationName name, Supplier<T> work) {
    Stage.Mark before = stage.mark(List.of(name));
    try {
      return work.get();
    } catch (RuntimeException failure) {
      stage.rollback(before);
      throw failure;
    }
  }

  private WriteResult write(Write write) {
    List<Column> incoming = session.describe(write.query());
    Optional<LakeTable> before = stage.findTable(name);
    if (write instanceof Write.Replace || before.isEmpty()) {
      long removed = before.isPresent() ? rowCount(before.get()) : 0;
      Destination rebuilt = Destination.rebuilt(session, stage, name, incoming, write.layout());
      return write instanceof Write.Replace replace
          ? added(rebuilt.append(write.query(), incoming, replace.order()), removed)
          : add(rebuilt, write, incoming);
    }
    storage.requireWritable(before.get());
    LakeTable table = withTypesFor(before.get(), incoming);
    WriteResult result = change(table, write, incoming);
    if (storage.shortcuts() == Shortcuts.TAKEN) {
      new Compactor(session, stage).tidy(table, result);
    }
    return result;
  }

  private WriteResult change(LakeTable table, Write write, List<Column> incoming) {
    Destination destination = Destination.existing(session, stage, table, write.layout());
    if (write instanceof Write.Upsert upsert && rowCount(table) > 0) {
      return new Upserter(session, destination, upsert, incoming).into(table);
    }
    if (write instanceof Write.KeepHistory history && rowCount(table) > 0) {
      return history.versioning() instanceof Timeline
          ? new TimelineKeeper(session, destination, history, incoming).into(storage.scan(table))
          : new HistoryKeeper(session, destination, history, incoming).into(table);
    }
    if (write instanceof Write.ReplaceWhere replace) {
      return new Replacer(session, destination, replace, incoming).into(table);
    }
    return add(destination, write, incoming);
  }

  /** A write that has no stored rows to look at. */
  private WriteResult add(Destination destination, Write write, List<Column> incoming) {
    if (write instanceof Write.KeepHistory history) {
      return history.versioning() instanceof Timeline
          ? new TimelineKeeper(session, destination, history, incoming).intoEmpty()
          : new HistoryKeeper(session, destination, history, incoming).intoEmpty();
    }
    return write instanceof Write.Upsert upsert
        ? new Upserter(session, destination, upsert, incoming).intoEmpty()
        : added(destination.append(write.query(), incoming, RowOrder.IRRELEVANT), 0);
  }

  /** A column that began as a bare null takes the type of the first values that come for it. */
  private LakeTable withTypesFor(LakeTable table, List<Column> incoming) {
    for (Column column : storage.columns(table)) {
      if (storage.isUntyped(column)) {
        ColumnNames.findColumn(column.name(), incoming)
            .filter(source -> !storage.isUntyped(source))
            .map(source -> new SchemaChange.Retype(column.name(), source.type()))
            .ifPresent(new Alterer(session, stage, name)::apply);
      }
    }
    return stage.findTable(name).orElseThrow();
  }

  private long rowCount(LakeTable table) {
    return table.rowCount().orElseGet(() -> session.count(storage.scan(table).query()));
  }

  private static WriteResult added(long inserted, long removed) {
    return new WriteResult(inserted, 0, 0, 0, 0, removed);
  }
}
