package dev.weir.lake.store;

import org.jspecify.annotations.Nullable;

/** A request to an object store that failed. Its message holds no secret. */
public final class StoreFault extends RuntimeException {
  /** The status of a request to which no whole answer came. */
  public static final int NO_ANSWER = 0;

  public static final int NOT_FOUND = 404;
  private static final long serialVersionUID = 1L;

  private final int status;

  /**
   * @param status that of HTTP, or {@link #NO_ANSWER}
   */
  public StoreFault(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  public int status() {
    return status;
  }

  /** Whether a status tells of a lost connection, throttling or a server's own trouble. */
  public static boolean mayPass(int status) {
    return status == NO_ANSWER
        || status == 408
        || status == 429
        || (status >= 500 && status != 501);
  }
}
