package dev.weir.write;

import dev.weir.engine.Session;

/** A query's rows, kept in the session until this is closed. */
record TemporaryTable(Session session, String name) implements AutoCloseable {
  static TemporaryTable of(Session session, String role, String query) {
    String name = "__weir_" + role;
    session.execute("create or replace temp table " + name + " as " + query);
    return new TemporaryTable(session, name);
  }

  @Override
  public void close() {
    session.execute("drop table " + name);
  }
}
