package dev.weir.load.read;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.base.Problem;
import dev.weir.load.records.JsonCensus;
import java.util.List;

/** What a task on a cluster finds out about a file before its rows are read. It travels as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.MINIMAL_CLASS, property = "kind")
sealed interface Outline {
  /** As {@link Content#digest}, or empty if the file has not been read to its end. */
  default String digest() {
    return "";
  }

  /** The cluster cannot read the file, though the embedded engine may. */
  record Beyond(String reason) implements Outline {}

  /** No engine can read the file. */
  record Bad(String digest, Problem problem) implements Outline {}

  /** A file of which nothing else was asked. */
  record Digested(String digest) implements Outline {}

  /** A file with not even a header. */
  record Empty(String digest) implements Outline {}

  /** Only the beginning of delimited text has been read, so its digest is not yet known. */
  record Delimited(TextLayout layout) implements Outline {}

  /**
   * @param keys in the order in which they first come
   */
  record Keyed(String digest, List<Key> keys) implements Outline {}

  /** A top-level key of JSON, as it is first spelt. */
  record Key(String name, JsonCensus values) {}

  /**
   * @param schema equal for the files that have the same columns
   * @param wallClocks the top-level columns of times that have no zone, though Spark gives them one
   */
  record Columnar(String digest, String schema, long rows, List<String> wallClocks)
      implements Outline {}
}
