package dev.weir.ops.upkeep;

import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.refs.Standpoint;
import dev.weir.lake.upkeep.Relocation;
import dev.weir.run.MovedDeletes;
import dev.weir.run.Workspace;
import java.util.Optional;

/** Brings a lake's metadata in line with the place that it was moved, copied or restored to. */
public final class Moving {
  private Moving() {}

  /** Empty if the lake has not moved. Nothing expires. */
  public static Optional<Relocation.Result> relocate(Workspace workspace) {
    LakeSettings settings = workspace.settings().lake().from(Standpoint.MAIN);
    Optional<Relocation.Result> result;
    try (MovedDeletes deletes = new MovedDeletes(workspace)) {
      result = Relocation.of(settings, deletes, workspace.cancellation());
    }
    if (result.isPresent()) {
      try (Lake lake = Lake.openForWriting(settings)) {
        lake.upkeep().sweepEverything(workspace.cancellation());
      }
    }
    return result;
  }
}
