package dev.weir.engine;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;

/** Work that only the embedded engine can do has come to another. Nothing of it is staged. */
public final class BeyondEngine extends WeirException {
  private static final long serialVersionUID = 1L;

  /**
   * @param reason words that can follow "because"
   */
  public BeyondEngine(String reason) {
    super(Problem.of(ErrorCode.NOT_SUPPORTED, "%s", reason), null);
  }
}
