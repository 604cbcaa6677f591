package dev.weir.write;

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

  public static Layout partitionedBy(List<String> partitionBy) {
    return new Layout(partitionBy);
  }
}
