package dev.weir.load.source;

import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import org.jspecify.annotations.Nullable;

/**
 * A fault that may pass by itself, such as a lost connection or a deadlock. Wrong credentials,
 * missing rights and wrong SQL never are one.
 */
public final class TransientFault extends WeirException {
  private static final long serialVersionUID = 1L;

  public TransientFault(Problem problem, @Nullable Throwable cause) {
    super(problem, cause);
  }
}
