package dev.weir.ops.export;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.source.DatabaseExport.IfExists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One table of a DuckDB file, which is written in a transaction that touches no other. */
record DuckDbTable(OutputFile file, RelationName name, IfExists ifExists) {
  private static final String ALIAS = "weir_destination";

  /** By default the engine writes a form that no earlier DuckDB opens. */
  private static final String NEW_FILE = ", storage_version 'v1.0.0'";

  /** Tells how many rows were written. */
  long write(Session session, String query) {
    if (!Files.exists(file.path())) {
      return file.replaceWith(made -> fillFile(session, query, made, NEW_FILE));
    }
    // An engine opens a file only once, and the profile may have attached this one.
    List<String> attached =
        session.list(
            "select database_name from duckdb_databases() where path = "
                + Sql.literal(file.path().toString()),
            row -> row.text(0));
    return attached.isEmpty()
        ? fillFile(session, query, file.path(), "")
        : fill(session, query, attached.get(0));
  }

  private long fillFile(Session session, String query, Path path, String options) {
    try {
      session.execute(
          "attach %s as %s (type duckdb%s)"
              .formatted(Sql.literal(path.toString()), ALIAS, options));
    } catch (SqlException failure) {
      throw Problem.of(
              ErrorCode.STORAGE_ERROR,
              "%s cannot be opened as a DuckDB file: %s",
              file.path(),
              failure.problem().message())
          .withHint("If another program has it open, close that first.")
          .toException(failure);
    }
    long rows = fill(session, query, ALIAS);
    session.execute("checkpoint %1$s; detach %1$s".formatted(ALIAS));
    return rows;
  }

  /** After a failure the transaction stays open, and closing the session rolls it back. */
  private long fill(Session session, String query, String database) {
    String table = Names.sql(List.of(database, name.schema(), name.name()));
    boolean exists = exists(session, database);
    if (exists && ifExists == IfExists.FAIL) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "The table %s exists in %s.", name, file.path())
          .withHint("Add --if-exists replace or --if-exists append, or name another with --table.")
          .toException();
    }
    String rows = "select * from " + Sql.enclosed(query);
    if (exists && ifExists == IfExists.APPEND) {
      return append(session, rows, table);
    }
    session.execute(
        "begin; create schema if not exists %s; create or replace table %s as %s; commit"
            .formatted(Names.sql(List.of(database, name.schema())), table, rows));
    return count(session, table);
  }

  /** An insert would round a value to fit its column, so no cast is left to it. */
  private long append(Session session, String rows, String table) {
    List<Column> stored = session.describe("from " + table);
    for (Column column : session.describe(rows)) {
      for (Column other : stored) {
        if (other.name().equalsIgnoreCase(column.name())
            && !other.type().equals(column.settled().type())) {
          throw Problem.of(
                  ErrorCode.INVALID_DATA,
                  "Column '%s' is %s in %s, and %s in the rows to add.",
                  other.name(),
                  other.type(),
                  name,
                  column.type())
              .withHint("Cast it in the query, or use --if-exists replace.")
              .toException();
        }
      }
    }
    long before = count(session, table);
    session.execute("insert into %s by name %s".formatted(table, rows));
    return count(session, table) - before;
  }

  private boolean exists(Session session, String database) {
    return session
        .list(
            "select schema_name, table_name from duckdb_tables() where database_name = "
                + Sql.literal(database),
            row -> new RelationName(row.text(0), row.text(1)))
        .contains(name);
  }

  private static long count(Session session, String table) {
    return session.number("select count(*) from " + table);
  }
}
