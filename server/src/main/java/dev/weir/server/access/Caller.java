package dev.weir.server.access;

import io.javalin.http.Context;
import java.util.Optional;

/**
 * Whom a request is from.
 *
 * @param name what decisions, runs and the audit log record
 */
public record Caller(String name, Role role) {
  private static final String ATTRIBUTE = "weir.caller";

  /** The caller of a request that the gate has let in. */
  public static Caller of(Context request) {
    return find(request).orElseThrow();
  }

  public static Optional<Caller> find(Context request) {
    return Optional.ofNullable(request.attribute(ATTRIBUTE));
  }

  void attachTo(Context request) {
    request.attribute(ATTRIBUTE, this);
  }

  public boolean isOperator() {
    return role == Role.OPERATOR;
  }
}
