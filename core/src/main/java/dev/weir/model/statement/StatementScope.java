package dev.weir.model.statement;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the statements of all steps of one run share. Thread-safe. */
public final class StatementScope {
  private final Stage stage;
  private final Event.Listener listener;
  private final Path projectDirectory;
  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  /** A command that does not publish passes a stage that it discards. */
  public StatementScope(Stage stage, Event.Listener listener, Path projectDirectory) {
    this.stage = stage;
    this.listener = listener;
    this.projectDirectory = projectDirectory;
  }

  /** Begins the statements of one step. The session must read this scope's stage. */
  public Statements open(Session session) {
    return new Statements(this, session);
  }

  /** Says, once in a run, that something such as "GRANT" has no meaning on Iceberg. */
  public void reportMeaningless(String what) {
    if (reported.add(what)) {
      listener.on(
          new Event.Warning(
              Problem.of(
                  ErrorCode.NOT_SUPPORTED,
                  "%s has no meaning on Iceberg tables, so it is passed over.",
                  what)));
    }
  }

  Stage stage() {
    return stage;
  }

  Path projectDirectory() {
    return projectDirectory;
  }
}
