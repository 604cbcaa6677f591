package dev.weir.ops.upkeep;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.backup.Backup;
import dev.weir.lake.backup.Contents;
import dev.weir.lake.backup.Restore;
import dev.weir.lake.erasure.Erasure;
import dev.weir.lake.refs.Standpoint;
import dev.weir.ops.forget.Forgetting;
import dev.weir.run.MovedDeletes;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.Objects;

/** Takes and restores backups of a project's whole lake. */
public final class Backups {
  private Backups() {}

  public static Contents take(Workspace workspace, Path place) {
    return Backup.take(
        wholeLake(workspace), place, workspace.clock().instant(), workspace.cancellation());
  }

  /** Restores, and deletes the files that only the replaced lake needed. */
  public static Restore.Result restore(
      Workspace workspace, Path backup, Restore.Existing existing) {
    LakeSettings settings = wholeLake(workspace);
    Restore.Result result;
    try (MovedDeletes deletes = new MovedDeletes(workspace)) {
      result =
          new Restore(settings, deletes, workspace.cancellation(), workspace.listener())
              .run(backup, existing, workspace.user(), workspace.clock().instant());
    }
    for (Erasure erasure : Forgetting.resume(workspace)) {
      if (!erasure.isComplete()) {
        Problem doubt =
            Problem.of(
                    ErrorCode.ERASURE_UNFINISHED,
                    "The erasure %s is not complete in the restored lake.",
                    erasure.id())
                .withDetails(Objects.requireNonNull(erasure.receipt()).doubts());
        workspace.listener().on(new Event.Warning(doubt));
      }
    }
    try (Lake lake = Lake.openForWriting(settings)) {
      MovedDeletes.rehome(workspace, lake);
      lake.upkeep().sweepEverything(workspace.cancellation());
    }
    return result;
  }

  private static LakeSettings wholeLake(Workspace workspace) {
    return workspace.settings().lake().from(Standpoint.MAIN);
  }
}
