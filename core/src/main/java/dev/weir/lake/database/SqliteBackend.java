package dev.weir.lake.database;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.locks.LockSpace;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

/** A connection to a SQLite file, or to a copy of one in memory. */
public final class SqliteBackend implements Backend {
  private static final int BUSY_TIMEOUT_MILLISECONDS = 60_000;

  private final Connection connection;
  private final SqliteFile file;
  private boolean inTransaction;

  public SqliteBackend(Connection connection, SqliteFile file) {
    this.connection = connection;
    this.file = file;
  }

  static SqliteBackend connect(String address, SqliteFile file, SQLiteConfig config) {
    config.setBusyTimeout(BUSY_TIMEOUT_MILLISECONDS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.setGetGeneratedKeys(false);
    try {
      return new SqliteBackend(config.createConnection("jdbc:sqlite:" + address), file);
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  /**
   * Takes the content of another file, in one transaction. The driver does not report every failure
   * to do so, and this database is then as it was.
   */
  void replaceWith(Path source) {
    try {
      connection
          .unwrap(SQLiteConnection.class)
          .getDatabase()
          .restore("main", source.toString(), null);
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  SqliteFile file() {
    return file;
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public LockSpace locks() {
    return file.locks();
  }

  @Override
  public <T> List<T> list(Statement query, Database.RowReader<T> reader) {
    List<T> values = new ArrayList<>();
    visit(query, row -> values.add(reader.read(row)));
    return values;
  }

  @Override
  public void scan(String query, Database.RowVisitor visitor) {
    visit(Statement.of(query), visitor);
  }

  @Override
  public void execute(Statement statement) {
    try (PreparedStatement prepared = connection.prepareStatement(statement.sql())) {
      bind(prepared, statement);
      prepared.execute();
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  @Override
  public boolean isInTransaction() {
    return inTransaction;
  }

  @Override
  public void begin(Purpose purpose) {
    execute(Statement.of(purpose == Purpose.READ ? "BEGIN" : "BEGIN IMMEDIATE"));
    inTransaction = true;
  }

  @Override
  public void commit() {
    execute(Statement.of("COMMIT"));
    inTransaction = false;
  }

  @Override
  public void rollback() {
    inTransaction = false;
    execute(Statement.of("ROLLBACK"));
  }

  @Override
  public List<String> columns(String table) {
    return list(
        Statement.of("SELECT name FROM pragma_table_info(?)", table), row -> row.getString(1));
  }

  @Override
  public String definition(String statement) {
    return statement;
  }

  @Override
  public void prepare() {
    execute(Statement.of("PRAGMA journal_mode = WAL"));
  }

  @Override
  public void continueIds(String table) {
    // SQLite does so by itself.
  }

  @Override
  public void refuseWrites() {
    execute(Statement.of("PRAGMA query_only = true"));
  }

  @Override
  public boolean vacuum(List<String> tables) {
    execute(Statement.of("VACUUM"));
    return list(Statement.of("PRAGMA wal_checkpoint(TRUNCATE)"), row -> row.getLong(1)).get(0) == 0;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  private void visit(Statement query, Database.RowVisitor visitor) {
    try (PreparedStatement prepared = connection.prepareStatement(query.sql())) {
      bind(prepared, query);
      try (ResultSet row = prepared.executeQuery()) {
        while (row.next()) {
          visitor.visit(row);
        }
      }
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  private static void bind(PreparedStatement prepared, Statement statement) throws SQLException {
    for (int index = 0; index < statement.parameters().size(); index++) {
      prepared.setObject(index + 1, statement.parameters().get(index));
    }
  }

  private static WeirException problem(SqliteFile file, SQLException failure) {
    return Problem.of(
            ErrorCode.CATALOG_ERROR, "Cannot use the catalog %s: %s", file, failure.getMessage())
        .withHint(
            "Check that it is a SQLite database in a folder that you may write to, that the disk"
                + " has room, and that no other program keeps it locked.")
        .toException(failure);
  }
}
