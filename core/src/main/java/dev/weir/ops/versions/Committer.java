package dev.weir.ops.versions;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.lake.Lake;
import dev.weir.lake.Locks;
import dev.weir.lake.PublishResult;
import dev.weir.lake.Stage;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a rollback or a merge as a run, which takes turns with builds and is listed with them.
 */
final class Committer implements AutoCloseable {
  private static final int ATTEMPTS = 5;

  private final Workspace workspace;
  private final List<String> arguments;
  private final Lake lake;
  private Set<RelationName> locked = Set.of();
  private @Nullable Locks locks;

  Committer(Workspace workspace, List<String> arguments, Lake lake) {
    this.workspace = workspace;
    this.arguments = arguments;
    this.lake = lake;
  }

  /** Repeats an attempt on a new stage for as long as it gives nothing, because the lake moved. */
  <T> T untilSettled(Function<Stage, Optional<T>> attempt) {
    for (int count = 0; count < ATTEMPTS; count++) {
      Stage stage = lake.stage(workspace.runId());
      try {
        Optional<T> result = attempt.apply(stage);
        if (result.isPresent()) {
          return result.get();
        }
      } finally {
        stage.discard();
      }
    }
    throw Problem.of(
            ErrorCode.LAKE_CONFLICT,
            "Another writer changed the lake during each of %d attempts, so nothing was published.",
            ATTEMPTS)
        .withHint("Run again when that writer is done.")
        .toException();
  }

  /**
   * Tells whether the stage was published. It is not if its relations had yet to be locked: the
   * lake may change in any way during that wait, so the work is planned again under the locks.
   */
  boolean publish(Stage stage, Effects effects, Function<RunRecord, PublishResult> publishing) {
    if (!locked.containsAll(stage.changed())) {
      close();
      locks = Runner.lock(workspace, lake, stage.changed());
      locked = stage.changed();
      return false;
    }
    RunRecord run =
        new RunRecord(
            workspace.runId(),
            RunStatus.PUBLISHED,
            arguments,
            workspace.settings().target().name(),
            workspace.user(),
            true,
            workspace.settings().options().startedAt(),
            workspace.clock().instant(),
            null,
            List.of(),
            effects.findings(),
            null);
    return publishing.apply(run) instanceof PublishResult.Committed;
  }

  @Override
  public void close() {
    if (locks != null) {
      locks.close();
      locks = null;
    }
  }
}
