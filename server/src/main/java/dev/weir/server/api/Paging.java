package dev.weir.server.api;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import org.jspecify.annotations.Nullable;

/** How long a page of a list may be. */
final class Paging {
  static final String LIMIT = "How many: 50 by default, and at most 1000.";

  private static final int USUAL = 50;
  private static final int MOST = 1000;

  private Paging() {}

  static int limit(@Nullable Integer asked) {
    if (asked != null && (asked < 1 || asked > MOST)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'limit' takes a number from 1 to %d.", MOST)
          .toException();
    }
    return asked == null ? USUAL : asked;
  }
}
