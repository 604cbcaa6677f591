package dev.weir.load.tables;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * A Parquet file of a source table.
 *
 * @param added a number that is no smaller for a file that came later
 * @param partition by {@link SourceColumn#key}, the text of values that all its rows share
 */
public record TableFile(
    String location, long added, Map<String, String> partition, List<Deletes> deletes) {
  /** Rows of the file that are no longer in the table. */
  public sealed interface Deletes {
    String id();
  }

  /** A bitmap, which gives its row numbers when it is asked. They count from 0. */
  public record Vector(String id, Consumer<LongConsumer> positions) implements Deletes {}

  /** One of Iceberg's Parquet files of paths and row numbers. Its id is its location. */
  public record Positions(String id) implements Deletes {}

  /** A Parquet file of values whose rows are deleted. Its id is its location. */
  public record Values(String id, List<SourceColumn> columns) implements Deletes {}

  /** The same for two files only if they give the same rows. */
  String id() {
    return location + deletes.stream().map(Deletes::id).sorted().toList();
  }
}
