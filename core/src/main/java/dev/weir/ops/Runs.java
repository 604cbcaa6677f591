package dev.weir.ops;

import dev.weir.base.RunRecord;
import dev.weir.lake.Lake;
import dev.weir.run.Workspace;
import java.util.List;

/** Reads the run history. */
public final class Runs {
  private Runs() {}

  /** The newest runs, newest first. */
  public static List<RunRecord> list(Workspace workspace, int limit) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      return lake.history().list(limit);
    }
  }

  public static RunRecord find(Workspace workspace, String idOrLast) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      return lake.history().require(idOrLast);
    }
  }

  /** A run of the workspace's own branch, for a command that acts on it. */
  public static RunRecord findOwn(Workspace workspace, String idOrLast) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      return lake.history().requireOwn(idOrLast);
    }
  }
}
