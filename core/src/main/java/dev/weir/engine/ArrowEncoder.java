package dev.weir.engine;

import java.io.IOException;
import java.io.OutputStream;

/** Writes one Arrow IPC stream. The {@code arrow} module provides it. */
public interface ArrowEncoder {
  /**
   * Writes the batches of a stream of Arrow's C interface, and releases it. All such streams have
   * the same columns, none of which has a dictionary.
   *
   * @param address of the {@code ArrowArrayStream}
   */
  void append(long address, OutputStream output) throws IOException;

  /** Marks the end, after at least one {@link #append}. */
  void finish(OutputStream output) throws IOException;
}
