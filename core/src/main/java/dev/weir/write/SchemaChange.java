package dev.weir.write;

import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * A change to an existing table's columns or partitioning. Types are named as in {@link
 * dev.weir.engine.Column}.
 */
public sealed interface SchemaChange {
  /** Adds a last column, which is null in the stored rows. */
  record Add(String column, String type) implements SchemaChange {}

  record Rename(String column, String newName) implements SchemaChange {}

  record Drop(String column) implements SchemaChange {}

  /** Gives a column another type. A stored value that it cannot hold exactly is an error. */
  record Retype(String column, String type) implements SchemaChange {}

  /**
   * Gives columns other values, and the types of those. Names that the table lacks are passed over.
   *
   * @param values for each column, what makes the new value's SQL from the old one's and its type
   */
  record Recompute(Map<String, BinaryOperator<String>> values) implements SchemaChange {}

  /** Partitions the rows that are written from now on. */
  record Repartition(List<String> partitionBy) implements SchemaChange {
    public Repartition {
      partitionBy = List.copyOf(partitionBy);
    }
  }
}
