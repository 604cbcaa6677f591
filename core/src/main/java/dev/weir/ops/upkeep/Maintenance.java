package dev.weir.ops.upkeep;

import dev.weir.base.Age;
import dev.weir.base.Problem;
import dev.weir.base.WorkFolder;
import dev.weir.lake.Lake;
import dev.weir.lake.upkeep.Expired;
import dev.weir.lake.upkeep.Swept;
import dev.weir.lake.upkeep.Upkeep;
import dev.weir.run.MovedDeletes;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code weir maintain} did to the lake's files and history, or would do.
 *
 * @param snapshots those that left the tables' newest metadata
 * @param problems what stood in the way of a part of the work
 */
public record Maintenance(
    List<Compacting.Entry> compacted,
    long snapshots,
    Expired expired,
    Files files,
    List<Problem> problems) {
  /**
   * The files that nothing needs.
   *
   * @param inUse left, since a command that is still running may need them
   * @param recent left, since another engine may be about to commit them
   */
  public record Files(long deleted, long bytes, long inUse, long recent) {}

  /** Compacts, expires and sweeps. An absent lake stays absent. */
  public static Maintenance run(Workspace workspace, Age keep) {
    WorkFolder.sweep(workspace.settings().spillDirectory());
    if (!exists(workspace)) {
      return forecast(workspace, keep);
    }
    try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
      MovedDeletes.rehome(workspace, lake);
      Compacting compacting = new Compacting(workspace, lake);
      compacting.run();
      Upkeep.Round round =
          lake.upkeep().round(keep, workspace.clock().instant(), workspace.cancellation());
      if (!round.expired().equals(new Expired(0, 0, 0))) {
        lake.upkeep().shrink();
      }
      return of(compacting, round);
    }
  }

  /** The files that compaction would free are not counted. */
  public static Maintenance forecast(Workspace workspace, Age keep) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      Compacting compacting = new Compacting(workspace, lake);
      compacting.forecast();
      return of(compacting, lake.upkeep().forecast(keep, workspace.clock().instant()));
    }
  }

  static boolean exists(Workspace workspace) {
    return !workspace.settings().lake().database().isAbsent();
  }

  private static Maintenance of(Compacting compacting, Upkeep.Round round) {
    Swept swept = round.swept();
    return new Maintenance(
        compacting.entries(),
        round.snapshots(),
        round.expired(),
        new Files(swept.files(), swept.bytes(), swept.inUse(), swept.recent()),
        Stream.concat(compacting.problems().stream(), swept.problems().stream()).toList());
  }
}
