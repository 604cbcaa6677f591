package dev.weir.lake.database;

import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.locks.FileLocks;
import dev.weir.lake.locks.LockSpace;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A SQLite database. A commit to it is on the disk when it returns. */
public record SqliteFile(Path path) implements DatabaseAddress {
  public static final String SCHEME = "jdbc:sqlite:";

  static SqliteFile of(String uri, Path directory) {
    String file = uri.substring(SCHEME.length());
    int query = file.indexOf('?');
    boolean hasOptions = query >= 0 && file.indexOf('=', query) >= 0;
    if (file.isEmpty() || file.startsWith(":") || file.startsWith("file:") || hasOptions) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "A SQLite catalog that is not named by a plain path is not supported.")
          .withHint("Name a SQLite file, as in jdbc:sqlite:lake/catalog.db.")
          .toException();
    }
    return new SqliteFile(directory.toAbsolutePath().resolve(file));
  }

  /** A database in memory, with no table. */
  static Database empty() {
    return new Database(new SqliteFile(Path.of("in memory")).inMemory());
  }

  @Override
  public Optional<Path> file() {
    return Optional.of(path);
  }

  @Override
  public String identity() {
    return path.toString();
  }

  @Override
  public SqliteFile real() {
    return new SqliteFile(Storage.get("find", path, () -> Folders.real(path)));
  }

  @Override
  public Database create() {
    return new Database(created());
  }

  @Override
  public Database open() {
    if (isAbsent()) {
      return new Database(inMemory());
    }
    // SQLite's read-only mode would leave the write-ahead log's two files behind on closing.
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    return new Database(SqliteBackend.connect(path.toUri().toString(), this, config));
  }

  /** A private copy, which is empty if the file is absent. */
  public Database copyInMemory() {
    return isAbsent() ? open() : filled(inMemory(), path);
  }

  /** Writes one state into a new file, without the pages that are free. */
  void copyTo(Path other) {
    try (Database database = open()) {
      database.backend().execute(Statement.of("VACUUM INTO ?", other.toString()));
    }
  }

  /** Gives the file the content of another, in one transaction. Not every failure is reported. */
  public Database replaceWith(Path source) {
    return filled(created(), source);
  }

  @Override
  public LockSpace locks() {
    return new FileLocks(path.resolveSibling(path.getFileName() + "-locks").resolve("locks"));
  }

  @Override
  public String diagnose() {
    return path + ", for this machine only";
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private SqliteBackend created() {
    DiskSync.createDirectories(Objects.requireNonNull(path.getParent()));
    return SqliteBackend.connect(path.toUri().toString(), this, new SQLiteConfig());
  }

  private SqliteBackend inMemory() {
    return SqliteBackend.connect(":memory:", this, new SQLiteConfig());
  }

  private static Database filled(SqliteBackend backend, Path source) {
    try {
      backend.replaceWith(source);
      return new Database(backend);
    } catch (WeirException failure) {
      backend.close();
      throw failure;
    }
  }
}
