package dev.weir.engine.duckdb;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.util.HexFormat;
import java.util.function.Function;
import org.apache.iceberg.util.BucketUtil;

/**
 * SQL functions for the hash behind Iceberg's bucket transform. DuckDB has no Murmur3 of its own.
 */
final class BucketHashes {
  /** Takes a BIGINT. */
  static final String OF_NUMBER = "__weir_hash_number";

  /** Takes bytes in hexadecimal. */
  static final String OF_BYTES = "__weir_hash_bytes";

  /** Takes a decimal's text. */
  static final String OF_DECIMAL = "__weir_hash_decimal";

  private BucketHashes() {}

  static void register(Connection connection) {
    register(connection, OF_NUMBER, Long.class, number -> BucketUtil.hash(number.longValue()));
    register(
        connection,
        OF_BYTES,
        String.class,
        hex -> BucketUtil.hash(ByteBuffer.wrap(HexFormat.of().parseHex(hex))));
    register(connection, OF_DECIMAL, String.class, text -> BucketUtil.hash(new BigDecimal(text)));
  }

  private static <T> void register(
      Connection connection, String name, Class<T> parameter, Function<T, Integer> hash) {
    JavaFunctions.register(connection, name, parameter, Integer.class, hash);
  }
}
