package dev.weir.ops.drill;

import dev.weir.base.Sql;
import java.nio.file.Path;

/**
 * A delivery's rows, in a Parquet file.
 *
 * @param name what the delivery was called
 * @param number its place among the load's deliveries, the oldest first
 */
record Recording(String name, int number, Path file, long rows) {
  String query() {
    return scan(file);
  }

  static String scan(Path file) {
    return "from read_parquet(%s, hive_partitioning = false)"
        .formatted(Sql.literal(file.toString()));
  }

  /** Its path in a landing folder. Models may read something from a file's name, so that stays. */
  String landingPath() {
    String base = name.substring(name.lastIndexOf('/') + 1).replaceAll("[^\\w.-]", "_");
    return "%06d/%s.parquet".formatted(number, base.replaceFirst("^[._~]+", ""));
  }
}
