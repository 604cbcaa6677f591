package dev.weir.benchmark.sources;

import java.nio.file.Path;

/** One kind of source, ready to take rows. */
interface Source {
  /**
   * @param folder an empty one, which lasts until the rows are loaded
   */
  Delivery fill(Orders orders, Path folder) throws Exception;
}
