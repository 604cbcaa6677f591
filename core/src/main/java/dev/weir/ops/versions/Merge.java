package dev.weir.ops.versions;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.lake.refs.Branch;
import dev.weir.run.UnattendedUpkeep;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives main what a branch has changed, in one commit and with no computing. */
public final class Merge {
  private Merge() {}

  /**
   * What was done.
   *
   * @param id the merge's run on main; null if the branch had nothing that main lacks
   */
  public record Outcome(
      @Nullable String id,
      String branch,
      List<Effects.Changed> changes,
      List<Effects.Stale> stale) {}

  /**
   * @param arguments the command line, for the record
   */
  public static Outcome perform(Workspace workspace, String name, List<String> arguments) {
    try (Lake lake = References.openWith(workspace, refs -> refs.branch(name));
        UnattendedUpkeep afterwards =
            new UnattendedUpkeep(workspace, lake, UnattendedUpkeep.Extent.NEW_TABLES);
        Committer committer = new Committer(workspace, arguments, lake)) {
      return committer.untilSettled(
          stage -> {
            Branch branch = lake.refs().branch(name);
            stage(branch, lake, stage);
            if (stage.changed().isEmpty()) {
              return Optional.of(new Outcome(null, name, List.of(), List.of()));
            }
            Effects effects = Effects.of(stage);
            return committer.publish(
                    stage, effects, run -> lake.branches().merge(branch, stage, run))
                ? Optional.of(new Outcome(stage.runId(), name, effects.changes(), effects.stale()))
                : Optional.empty();
          });
    }
  }

  private static void stage(Branch branch, Lake lake, Stage stage) {
    Relations base = lake.at(branch.base());
    Relations side = lake.at(branch.head());
    Relations main = stage.base();
    SortedMap<RelationName, Relations> sources = new TreeMap<>();
    SortedSet<RelationName> conflicts = new TreeSet<>();
    for (RelationName name : side.differences(base)) {
      if (substance(main, name).equals(substance(base, name))) {
        sources.put(name, side);
      } else if (!substance(side, name).equals(substance(base, name))
          && !substance(side, name).equals(substance(main, name))) {
        conflicts.add(name);
      }
    }
    sources.keySet().removeIf(name -> main.hasAlike(name, side));
    conflicts.addAll(new Restoration(stage, List.of()).apply(sources));
    if (!conflicts.isEmpty()) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "Nothing was merged, since both main and the branch '%s' have changed these:",
              branch.name())
          .withDetails(conflicts.stream().map(RelationName::toString).toList())
          .withHint(
              "`weir diff main %s` shows how they differ. Build the change on a new branch, which starts from main as it is now."
                  .formatted(branch.name()))
          .toException();
    }
    new MergedContracts(branch.name(), base, side, stage).settle();
  }

  /**
   * What cannot be given up for the other side's. A table that was only built again, to the same
   * rows, has not changed in this sense.
   */
  private static List<String> substance(Relations lake, RelationName name) {
    return lake.find(name)
        .map(found -> List.of(found.dataVersion(), String.valueOf(found.provenance().loadState())))
        .orElse(List.of());
  }
}
