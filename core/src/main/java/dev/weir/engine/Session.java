package dev.weir.engine;

import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One thread's connection to an engine. Its temporary tables are its own.
 *
 * <p>A method throws {@link SqlException} when the engine refuses or fails, and a {@code CANCELLED}
 * problem once the run is stopped. A "query" is one statement that can stand in brackets, so it has
 * no closing semicolon. The methods with a constant default answer "cannot tell", which costs a
 * shortcut and never a right result.
 */
public interface Session extends AutoCloseable {
  /** How the SQL that Weir generates is spelt for this session. */
  SqlDialect dialect();

  /** The same for what only loads need. */
  LoadDialect loadDialect();

  /** The columns of a query, which is bound but not run. */
  List<Column> describe(String query);

  /** Runs one or more statements. They cannot change the lake. */
  void execute(String sql);

  /**
   * Runs a query once, now, and keeps its rows as a temporary table in the place of any with the
   * name, which the query may read. They are never computed again: if some are lost, reading them
   * fails.
   *
   * @param name needs no quotes
   */
  void keep(String name, String query);

  /** Gives a query a name that needs no quotes, in the place of any earlier one. It is not run. */
  void view(String name, String query);

  /** Drops a table that {@link #keep} has made. */
  void release(String name);

  /**
   * Keeps a query's rows in Parquet files that last as long as the session. That is faster, and
   * takes less memory, where their order is irrelevant.
   *
   * @return a relation of them
   */
  String setAside(String query, Storage.RowOrder order);

  /**
   * Does work whose statements each come to an end after a few thousand rows, though they may name
   * many. An engine that would compile code for them need not.
   */
  default <T> T overFewRows(Supplier<T> work) {
    return work.get();
  }

  /** Up to so many rows of a query, each value in the engine's own text form. */
  Rows rows(String query, int limit);

  /** Every row of a small result, each turned into a value by the reader. */
  <T> List<T> list(String query, Function<Row, T> reader);

  /** The whole number in the first column of a query's only row. Null is 0. */
  default long number(String query) {
    return list(query, row -> row.number(0)).get(0);
  }

  /** How many rows a query has. */
  default long count(String query) {
    return number("select count(*) from " + Sql.enclosed(query));
  }

  /** Every row of a small result, as Java values. */
  TypedRows typedRows(String query);

  /**
   * Runs a statement that the user typed, and gives its first rows and their total.
   *
   * @throws dev.weir.base.WeirException unless it is a single statement that only reads
   */
  default Preview preview(String statement, int limit) {
    String query = asQuery(statement);
    List<Column> columns = describe(query);
    Rows rows = rows(query, limit);
    int shown = rows.values().size();
    return new Preview(columns, rows, shown < limit ? shown : count(query));
  }

  /**
   * Runs a statement that the user typed, and writes all of its rows. The stream stays open.
   *
   * @return how many rows
   * @throws dev.weir.base.WeirException unless it is a single statement that only reads
   */
  long export(String statement, ExportFormat format, OutputStream output);

  /**
   * A statement that the user typed, as a query. An EXPLAIN has to run for that.
   *
   * @throws dev.weir.base.WeirException unless it is a single statement that only reads
   */
  String asQuery(String statement);

  /** A query by which the embedded engine reads a query's rows, in their order. */
  String handOver(String query);

  /** What a query reads, and whether it is repeatable. SQL that does not parse is not. */
  QueryFacts analyse(String query);

  /** The relations named by the macros that a query may call, if any can outlast a session. */
  default Set<RelationName> behindMacros(String query) {
    return Set.of();
  }

  /**
   * Every relation that this session's SQL has been able to read. It is empty if some that it has
   * analysed may have read anything else, such as a file or what a statement has left behind.
   */
  Optional<Set<RelationName>> reached();

  /** Where a query's columns come from. It is parsed, and neither bound nor run. */
  QueryLineage lineage(String query, QueryInputs inputs);

  /** The parser's objection to some SQL, if the engine can tell it without running any. */
  default Optional<SqlException> syntaxError(String sql) {
    return Optional.empty();
  }

  /**
   * How a query's rows have changed, going by the snapshots of the tables under it.
   *
   * @param query a repeatable one
   * @param earlier the data version that each relation under it had, views included
   * @return empty if the lake cannot tell, as after a change of columns or of a view
   */
  default Optional<RowChanges> changes(String query, Map<RelationName, String> earlier) {
    return Optional.empty();
  }

  /**
   * As {@link #changes}, for a query that only groups, sums and counts.
   *
   * @return empty for any other query, and unless a small part of one table is all that has changed
   */
  default Optional<Totals> totals(String query, Map<RelationName, String> earlier) {
    return Optional.empty();
  }

  /**
   * Whether a repeatable query keeps the rows of different spans of time apart. If so, giving it
   * the rows of several spans at once yields what giving it each span's rows would, and each row
   * that it yields has its time in the span of those that it comes from.
   */
  default boolean keepsApart(String query, TimeColumns times) {
    return false;
  }

  /**
   * Whether a query's result for two sets of one table's rows together is the two results together.
   * It is false where that cannot be told.
   */
  default boolean isRowByRow(String query, RelationName table) {
    return false;
  }

  /** What names mean to this session. */
  Names names();

  /** The means by which writes reach the lake's files through this session. */
  Storage storage();

  @Override
  void close();
}
