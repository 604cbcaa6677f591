package dev.weir.lake.rest;

import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A request that the catalog has refused, or that has had no clear answer. */
public final class Refusal extends WeirException {
  static final int NO_ANSWER = 0;
  static final int BAD_REQUEST = 400;
  static final int UNAUTHORIZED = 401;
  static final int FORBIDDEN = 403;
  static final int NOT_FOUND = 404;
  static final int METHOD_NOT_ALLOWED = 405;
  static final int NOT_ACCEPTABLE = 406;
  static final int CONFLICT = 409;
  static final int NOT_IMPLEMENTED = 501;

  private static final long serialVersionUID = 1L;
  private static final Set<Integer> PASSING = Set.of(408, 419, 429);

  private final int status;

  Refusal(Problem problem, int status) {
    super(problem, null);
    this.status = status;
  }

  /** Makes a request, one of whose refusals means that all is as wanted. */
  static void tolerating(int status, Runnable request) {
    unless(
        Set.of(status),
        () -> {
          request.run();
          return Boolean.TRUE;
        });
  }

  /** Empty if the request is refused with one of some statuses. */
  static <T> Optional<T> unless(Set<Integer> statuses, Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (Refusal refusal) {
      if (statuses.contains(refusal.status())) {
        return Optional.empty();
      }
      throw refusal;
    }
  }

  int status() {
    return status;
  }

  /**
   * Whether the catalog has said no. After any other failure, a commit may or may not have landed.
   */
  public boolean isDefinite() {
    return status == NOT_IMPLEMENTED || (status / 100 == 4 && !PASSING.contains(status));
  }

  /** Whether it is about who asks, and says nothing of the request. */
  boolean isOfAccess() {
    return status == UNAUTHORIZED || status == FORBIDDEN;
  }
}
