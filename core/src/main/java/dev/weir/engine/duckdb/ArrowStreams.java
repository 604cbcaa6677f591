package dev.weir.engine.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import org.duckdb.DuckDBConnection;

/**
 * The native half of the driver's {@code arrowExportStream}. The public method looks for Arrow in
 * the driver's own class loader, which cannot see a connector module.
 */
final class ArrowStreams {
  private static final long BATCH_ROWS = 8_192;

  private ArrowStreams() {}

  /** The address of an {@code ArrowArrayStream} that takes over the rows of an unread result. */
  static long export(ResultSet result, DuckDBConnection connection) {
    try {
      Method export =
          Class.forName("org.duckdb.DuckDBNative")
              .getDeclaredMethod(
                  "duckdb_jdbc_arrow_stream", ByteBuffer.class, ByteBuffer.class, long.class);
      export.setAccessible(true);
      return (Long)
          export.invoke(
              null, handle(result, "resultRef"), handle(connection, "connRef"), BATCH_ROWS);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("DuckDB's driver gave no Arrow stream", failure);
    }
  }

  private static Object handle(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
