package dev.weir.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A column, and the way of its values: out of the database as exact text, then into the engine.
 *
 * @param selected what the database is asked for
 */
public record SourceColumn(String name, String selected, Getter getter, Decoder decoder) {
  static final Getter STRING = (row, index) -> utf8(row.getString(index));
  static final Getter BYTES =
      (row, index) -> {
        byte[] bytes = row.getBytes(index);
        return bytes == null ? null : utf8(HexFormat.of().formatHex(bytes));
      };

  /** Takes a value out of a result, as UTF-8. */
  public interface Getter {
    byte @Nullable [] get(ResultSet row, int index) throws SQLException;
  }

  static byte @Nullable [] utf8(@Nullable Object value) {
    return value == null ? null : value.toString().getBytes(UTF_8);
  }

  public SourceColumn with(Decoder other) {
    return new SourceColumn(name, selected, getter, other);
  }
}
