package dev.weir.lake.database;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.database.postgres.PostgresUrl;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where the database with Weir's own tables is. Its text holds no password. */
public interface DatabaseAddress {
  /**
   * @param directory what a relative path starts from
   * @param login the user and the password, if they are not in the URI
   */
  static DatabaseAddress of(String uri, Path directory, Map<String, String> login) {
    if (uri.startsWith(SqliteFile.SCHEME)) {
      return SqliteFile.of(uri, directory);
    }
    if (uri.startsWith(PostgresUrl.SCHEME)) {
      return PostgresUrl.of(uri, login);
    }
    // Only the scheme is shown, since the rest may hold a password.
    int end = uri.indexOf(':', uri.startsWith("jdbc:") ? "jdbc:".length() : 0);
    throw Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "A catalog at '%s' is not supported.",
            end < 0 ? uri : uri.substring(0, end + 1))
        .withHint(
            "Write jdbc:sqlite:lake/catalog.db, jdbc:postgresql://HOST/DATABASE, or the https://"
                + " URL of an Iceberg REST catalog.")
        .toException();
  }

  /** The file, unless the database is on a server. */
  Optional<Path> file();

  /** What a lake records as its place. It is the same from every machine. */
  String identity();

  /** The same address with no symbolic link in it. */
  DatabaseAddress real();

  /** Connects, and makes the file if it is absent. */
  Database create();

  /** Connects and creates nothing: an absent file is an empty database. */
  Database open();

  /** The lake's locks, on a connection of their own if they need one. */
  LockSpace locks();

  /** What is there, for {@code weir debug}; or a problem that names what a run would lack. */
  String diagnose();

  /** Refuses a warehouse if the catalog says that it puts its tables elsewhere. */
  default void requireSuits(Warehouse warehouse) {}

  /** An open database of the current format, joined to any catalog that it stands behind. */
  default Database forWriting(Database database, Warehouse warehouse) {
    return database;
  }

  /** The same, for a command that changes neither. */
  default Database forReading(Database database, Warehouse warehouse) {
    return database;
  }

  /** Whether it is known, without connecting, that no lake is here. */
  default boolean isAbsent() {
    return file().filter(path -> !Files.exists(path)).isPresent();
  }
}
