package dev.weir.server.access;

import io.javalin.security.RouteRole;

/** What a caller may do. On a route that takes more than GET, it is the least that is needed. */
public enum Role implements RouteRole {
  /** Looks, and sees no raw personal data. */
  VIEWER,
  /** Sees everything, answers holds and starts runs. */
  OPERATOR
}
