package dev.weir.load;

import dev.weir.base.Cancellation;
import dev.weir.base.Decision;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.source.Access;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a load or a seed works with.
 *
 * @param session reads the stage
 * @param embedded of the embedded engine, which knows the types; it may be the same session
 * @param scratchDirectory where unpacked files lie for a while, in a folder of their own
 * @param loadedAt the run's one value of {@code _loaded_at}
 * @param decisions oldest first; those about other nodes are passed over
 */
public record LoadContext(
    Session session,
    Session embedded,
    Stage stage,
    Path projectDirectory,
    Map<String, String> environment,
    Path scratchDirectory,
    Instant loadedAt,
    List<Decision> decisions,
    Cancellation cancellation) {
  public LoadContext {
    decisions = List.copyOf(decisions);
  }

  /** For work on the embedded engine. */
  public LoadContext(
      Session session,
      Stage stage,
      Path projectDirectory,
      Map<String, String> environment,
      Path scratchDirectory,
      Instant loadedAt,
      List<Decision> decisions,
      Cancellation cancellation) {
    this(
        session,
        session,
        stage,
        projectDirectory,
        environment,
        scratchDirectory,
        loadedAt,
        decisions,
        cancellation);
  }

  /** The same, with the rows on another engine. */
  public LoadContext on(Session other) {
    return new LoadContext(
        other,
        embedded,
        stage,
        projectDirectory,
        environment,
        scratchDirectory,
        loadedAt,
        decisions,
        cancellation);
  }

  Access access(LoadDefinition load) {
    return new Access(projectDirectory, environment, cancellation, load.leniency().retries());
  }
}
