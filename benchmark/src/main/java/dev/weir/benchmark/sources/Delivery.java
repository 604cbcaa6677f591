package dev.weir.benchmark.sources;

import dev.weir.benchmark.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Rows that lie ready in a source.
 *
 * @param from the keys of the load's {@code from}, in YAML
 * @param peers each runs another program over the rows, and checks its answer
 */
record Delivery(String from, List<Callable<Result.Peer>> peers) {
  Delivery(String from) {
    this(from, List.of());
  }

  /** Files that are known to be whole, so that the load does not wait to see if they grow. */
  static Delivery settled(String key, Path path) {
    return new Delivery(at(key, path).from() + ", settle: 0");
  }

  /** A source that one path names. */
  static Delivery at(String key, Path path) {
    return new Delivery(key + ": '" + path.toString().replace("'", "''") + "'");
  }
}
