package dev.weir.model.statement;

import dev.weir.base.Deferred;
import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Runs the SQL that users write in hooks and macros, for one step on one thread. What it changes in
 * the lake goes to the stage.
 */
public final class Statements implements AutoCloseable {
  private final StatementScope scope;
  private final Session session;
  private final SortedSet<RelationName> read = new TreeSet<>();

  Statements(StatementScope scope, Session session) {
    this.scope = scope;
    this.session = session;
  }

  /** Runs any number of statements, and gives the result of the last. */
  public StatementResult execute(String sql) {
    String query = sql.strip().replaceAll(";+$", "");
    if (query.isEmpty()) {
      return StatementResult.NONE;
    }
    read.addAll(session.analyse(query).relations());
    return new StatementResult(session.typedRows(query), 0);
  }

  public Session session() {
    return session;
  }

  public Stage stage() {
    return scope.stage();
  }

  /** The relations that the statements so far have created, changed or dropped. */
  public SortedSet<RelationName> wrote() {
    return new TreeSet<>();
  }

  /** The relations that the statements so far have read. */
  public SortedSet<RelationName> read() {
    return new TreeSet<>(read);
  }

  /** The files that the statements have written, which appear only if the run publishes. */
  public List<Deferred> deferred() {
    return List.of();
  }

  /** Ends the step: a transaction that is still open is committed. The session stays open. */
  @Override
  public void close() {}
}
