package dev.weir.write;

import dev.weir.engine.Column;
import java.util.List;

/**
 * How a table's rows lie in its files. Each write makes it the table's layout from then on; files
 * that are already written stay as they are.
 *
 * @param partitionBy such as {@code region}, {@code month(service_date)} or {@code bucket(16, id)}
 */
public record Layout(List<String> partitionBy) {
  public static final Layout DEFAULT = partitionedBy(List.of());

  public Layout {
    partitionBy = List.copyOf(partitionBy);
  }

  /** The key that rows with some columns share just when they lie in one partition. */
  public List<Match.Part> partitionKey(List<Column> columns) {
    return Partitioning.key(partitionBy, columns);
  }

  public static Layout partitionedBy(List<String> partitionBy) {
    return new Layout(partitionBy);
  }
}
