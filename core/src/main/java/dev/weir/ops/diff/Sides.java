package dev.weir.ops.diff;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.Session;
import dev.weir.engine.Storage;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the queries by which one session reads a relation in both states. */
final class Sides implements AutoCloseable {
  private final Workspace workspace;
  private final Span span;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final EmbeddedSession session;

  /**
   * A view's query names other relations, so the earlier state's views need an engine of their own.
   */
  private @Nullable Session earlier;

  /** The queries of the rows that may differ, in the shared columns. */
  record Queries(String before, String after) {}

  Sides(Workspace workspace, Span span) {
    this.workspace = workspace;
    this.span = span;
    this.session = open(span.to());
  }

  Session session() {
    return session;
  }

  Queries of(Relation before, Relation after, ColumnPairs columns) {
    if (before instanceof LakeTable old && after instanceof LakeTable now) {
      Storage storage = session.storage();
      boolean sharesFiles = columns.shared().stream().allMatch(ColumnPairs.Pair::isSameField);
      return new Queries(
          select(columns, pair -> comparable(pair, pair.before()))
              + Sql.enclosed(
                  sharesFiles
                      ? session.rowsNotIn(old, now)
                      : storage.scan(old).columnsOnly(session.dialect())),
          select(columns, pair -> comparable(pair, pair.after()))
              + Sql.enclosed(
                  sharesFiles
                      ? session.rowsNotIn(now, old)
                      : storage.scan(now).columnsOnly(session.dialect())));
    }
    // The rows pass from one engine to the other as text, which holds a value of any type.
    String rows = select(columns, pair -> text(pair.before())) + before.name().sql();
    return new Queries(
        "from " + earlier().setAside(rows, Storage.RowOrder.IRRELEVANT),
        select(columns, pair -> text(pair.after())) + after.name().sql());
  }

  long countBefore(Relation relation) {
    return relation instanceof LakeTable table
        ? count(table)
        : count(earlier(), relation.name().sql());
  }

  long countAfter(Relation relation) {
    return relation instanceof LakeTable table
        ? count(table)
        : count(session, relation.name().sql());
  }

  private long count(LakeTable table) {
    return table
        .rowCount()
        .orElseGet(() -> count(session, Sql.enclosed(session.storage().scan(table).query())));
  }

  private static long count(Session where, String rows) {
    return where.number("select count(*) from " + rows);
  }

  private static String select(ColumnPairs columns, Function<ColumnPairs.Pair, String> value) {
    return columns.shared().stream()
        .map(pair -> value.apply(pair) + " as " + Sql.identifier(pair.name()))
        .collect(Collectors.joining(", ", "select ", " from "));
  }

  private static String comparable(ColumnPairs.Pair pair, Column column) {
    return pair.before().isComparableWith(pair.after()) && !column.type().equals("VARCHAR")
        ? Sql.identifier(column.name())
        : text(column);
  }

  /** The profile's collation could hide a change of case. */
  private static String text(Column column) {
    return "cast(" + Sql.identifier(column.name()) + " as varchar) collate \"binary\"";
  }

  private Session earlier() {
    if (earlier == null) {
      earlier = open(span.from());
    }
    return earlier;
  }

  private EmbeddedSession open(Relations relations) {
    DuckDbStartup engine = workspace.startEngine();
    closers.push(engine::close);
    EmbeddedSession opened = engine.bind(relations).session();
    closers.push(opened::close);
    return opened;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }
}
