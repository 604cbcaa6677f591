package dev.weir.lake.database;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteOpenMode;

/**
 * One connection to the catalog, which threads take turns on.
 *
 * <p>This is plain JDBC because JDBI adds about 70 ms to every start, even with class-data sharing.
 */
public final class Database implements AutoCloseable {
  private static final int BUSY_TIMEOUT_MILLISECONDS = 60_000;

  private final Connection connection;
  private final Path file;

  /** Reads the row that a result stands on. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public Database(Connection connection, Path file) {
    this.connection = connection;
    this.file = file;
  }

  /** Opens a file, making it if it is absent. A commit is on the disk when it returns. */
  public static Database create(Path file) {
    return connect(file.toUri().toString(), file, new SQLiteConfig());
  }

  /** Opens a file that exists. */
  public static Database open(Path file) {
    // SQLite's read-only mode would leave the write-ahead log's two files behind on closing.
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    return connect(file.toUri().toString(), file, config);
  }

  /** A private copy of a file, which is empty if the file is absent. */
  public static Database copyInMemory(Path file) {
    Database copy = connect(":memory:", file, new SQLiteConfig());
    if (Files.exists(file)) {
      try {
        copy.replaceWith(file);
      } catch (WeirException failure) {
        copy.close();
        throw failure;
      }
    }
    return copy;
  }

  /**
   * Takes the content of another file, in one transaction. The driver does not report every failure
   * to do so, and this database is then as it was.
   */
  public synchronized void replaceWith(Path source) {
    try {
      connection
          .unwrap(SQLiteConnection.class)
          .getDatabase()
          .restore("main", source.toString(), null);
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  private static Database connect(String address, Path file, SQLiteConfig config) {
    config.setBusyTimeout(BUSY_TIMEOUT_MILLISECONDS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.setGetGeneratedKeys(false);
    try {
      return new Database(config.createConnection("jdbc:sqlite:" + address), file);
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  public synchronized <T> List<T> list(
      String sql, RowReader<T> reader, @Nullable Object... parameters) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      List<T> values = new ArrayList<>();
      try (ResultSet row = statement.executeQuery()) {
        while (row.next()) {
          values.add(reader.read(row));
        }
      }
      return values;
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return list(sql, reader, parameters).stream().findFirst();
  }

  /** The whole number that a query gives, or 0 for null or no row. */
  public long number(String sql, @Nullable Object... parameters) {
    return first(sql, row -> row.getLong(1), parameters).orElse(0L);
  }

  public synchronized void execute(String sql, @Nullable Object... parameters) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      statement.execute();
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  /** Runs queries that all see one state of the database. It blocks no writer, nor they it. */
  public <T> T read(Supplier<T> queries) {
    return transaction("BEGIN", queries);
  }

  /** Runs statements as the database's only writer, and commits all of them or none. */
  public <T> T writeAndGet(Supplier<T> statements) {
    return transaction("BEGIN IMMEDIATE", statements);
  }

  /** As {@link #writeAndGet}, with no result. */
  public void write(Runnable statements) {
    writeAndGet(
        () -> {
          statements.run();
          return Boolean.TRUE;
        });
  }

  public static @Nullable Long nullableLong(ResultSet row, String column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw problem(file, failure);
    }
  }

  private synchronized <T> T transaction(String begin, Supplier<T> work) {
    execute(begin);
    try {
      T result = work.get();
      execute("COMMIT");
      return result;
    } catch (RuntimeException | Error failure) {
      try {
        execute("ROLLBACK");
      } catch (WeirException alreadyEnded) {
        // After some errors, such as a full disk, SQLite has ended the transaction by itself.
        failure.addSuppressed(alreadyEnded);
      }
      throw failure;
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object... parameters)
      throws SQLException {
    for (int index = 0; index < parameters.length; index++) {
      statement.setObject(index + 1, parameters[index]);
    }
  }

  private static WeirException problem(Path file, SQLException failure) {
    return Problem.of(
            ErrorCode.CATALOG_ERROR, "Cannot use the catalog %s: %s", file, failure.getMessage())
        .withHint(
            "Check that it is a SQLite database in a folder that you may write to, that the disk"
                + " has room, and that no other program keeps it locked.")
        .toException(failure);
  }
}
