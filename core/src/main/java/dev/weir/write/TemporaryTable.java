package dev.weir.write;

import dev.weir.engine.Session;

/** A query's rows, kept in the session until this is closed. */
public record TemporaryTable(Session session, String name) implements AutoCloseable {
  /** A session has one table of a role at a time. */
  public static TemporaryTable of(Session session, String role, String query) {
    String name = "__weir_" + role;
    session.keep(name, query);
    return new TemporaryTable(session, name);
  }

  /** The query of all of it. */
  public String rows() {
    return "select * from " + name;
  }

  @Override
  public void close() {
    session.release(name);
  }
}
