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
 * @param scratchDirectory where unpacked files lie for a while, in a folder of their own
 * @param loadedAt the run's one value of {@code _loaded_at}
 * @param decisions oldest first; those about other nodes are passed over
 */
public record LoadContext(
    Session session,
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

  Access access(LoadDefinition load) {
    return new Access(projectDirectory, environment, cancellation, load.retries());
  }
}
