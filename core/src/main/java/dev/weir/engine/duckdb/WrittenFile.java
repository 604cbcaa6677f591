package dev.weir.engine.duckdb;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What {@code COPY ... (RETURN_STATS)} reports of one file.
 *
 * @param statistics by the quoted path of each column, such as {@code "address"."zip"}
 * @param keys the text of each partitioning column
 */
record WrittenFile(
    String path,
    long rows,
    long bytes,
    Map<String, Map<String, @Nullable String>> statistics,
    Map<String, @Nullable String> keys) {
  static WrittenFile read(ResultSet row) throws SQLException {
    Map<String, Map<String, @Nullable String>> statistics = new TreeMap<>();
    ((Map<?, ?>) row.getObject("column_statistics"))
        .forEach((column, figures) -> statistics.put((String) column, texts(figures)));
    return new WrittenFile(
        row.getString("filename"),
        row.getLong("count"),
        row.getLong("file_size_bytes"),
        statistics,
        texts(row.getObject("partition_keys")));
  }

  private static Map<String, @Nullable String> texts(@Nullable Object map) {
    Map<String, @Nullable String> texts = new TreeMap<>();
    if (map != null) {
      ((Map<?, ?>) map).forEach((key, value) -> texts.put((String) key, (String) value));
    }
    return texts;
  }
}
