package dev.weir.engine;

import dev.weir.base.Sql;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * All the rows of a query, in its order, in a temporary table that spills to disk. The query has
 * run to its end before any row is read, and reading takes little memory however many there are. A
 * session holds one at a time.
 */
public final class HeldResult {
  private static final String TABLE = "weir_held_result";

  /** A quarter of one of DuckDB's row groups. */
  private static final int PAGE_ROWS = 30_720;

  private final Session session;
  private final List<Column> columns;
  private final long size;

  /** Runs the query. */
  public HeldResult(Session session, String query) {
    this.session = session;
    this.columns = session.describe(query).stream().map(Column::settled).toList();
    // Columns go by position, so that none hides the engine's rowid.
    String names =
        IntStream.range(0, columns.size())
            .mapToObj(HeldResult::value)
            .collect(Collectors.joining(", "));
    session.execute(
        "create or replace temporary table %s as select * from %s as result(%s)"
            .formatted(TABLE, Sql.enclosed(query), names));
    this.size = session.number("select count(*) from " + TABLE);
  }

  /** What an expression calls the column at an index, which counts from 0. */
  public static String value(int index) {
    return "c" + index;
  }

  public List<Column> columns() {
    return columns;
  }

  public long size() {
    return size;
  }

  /** Reads one row of aggregates over all the rows. */
  public void summarize(List<String> aggregates, Consumer<Row> reader) {
    read("select %s from %s".formatted(String.join(", ", aggregates), TABLE), reader);
  }

  /** Reads the values of some expressions for each row, in order. */
  public void forEach(List<String> expressions, Consumer<Row> reader) {
    pages(expressions).forEach(page -> read(page, reader));
  }

  /** Queries that together give the expressions for each row, in order. There is at least one. */
  public List<String> pages(List<String> expressions) {
    String page =
        "select %s from %s as held where held.rowid between "
            .formatted(String.join(", ", expressions), TABLE);
    return LongStream.iterate(0, first -> first == 0 || first < size, first -> first + PAGE_ROWS)
        .mapToObj(
            first -> page + first + " and " + (first + PAGE_ROWS - 1) + " order by held.rowid")
        .toList();
  }

  private void read(String query, Consumer<Row> reader) {
    session.list(
        query,
        row -> {
          reader.accept(row);
          return true;
        });
  }
}
