package dev.weir.engine.duckdb;

import dev.weir.base.PiiKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;

/**
 * Lets SQL use the pii key. The functions are Java's, so that the key is in no statement. It is
 * fetched when a first value needs it, so binding a query takes none. Thread-safe.
 */
final class KeyFunctions {
  private static final Pattern NAMES =
      Pattern.compile(
          String.join("|", PiiKey.TOKEN_FUNCTION, PiiKey.ENCRYPT_FUNCTION, PiiKey.DECRYPT_FUNCTION),
          Pattern.CASE_INSENSITIVE);

  private final DuckDBConnection database;
  private final Supplier<PiiKey> key;
  private boolean registered;

  KeyFunctions(DuckDBConnection database, Supplier<PiiKey> key) {
    this.database = database;
    this.key = key;
  }

  /** Makes the functions callable if a statement names one, which few do. */
  void provideFor(String sql) throws SQLException {
    if (NAMES.matcher(sql).find()) {
      register();
    }
  }

  private synchronized void register() throws SQLException {
    if (!registered) {
      try (Connection idle = database.duplicate()) {
        register(idle, PiiKey.TOKEN_FUNCTION, value -> key.get().token(value));
        register(idle, PiiKey.ENCRYPT_FUNCTION, text -> key.get().encrypt(text));
        register(idle, PiiKey.DECRYPT_FUNCTION, text -> key.get().decrypt(text));
      }
      registered = true;
    }
  }

  private static void register(Connection connection, String name, UnaryOperator<String> work) {
    JavaFunctions.register(connection, name, String.class, String.class, work);
  }
}
