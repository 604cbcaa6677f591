package dev.weir.base;

import org.jspecify.annotations.Nullable;

/** Carries a {@link Problem}. Any other exception that reaches the user is a bug in Weir. */
public class WeirException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  public WeirException(Problem problem, @Nullable Throwable cause) {
    super(problem.text(), cause);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
