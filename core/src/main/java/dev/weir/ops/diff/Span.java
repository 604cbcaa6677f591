package dev.weir.ops.diff;

import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.lake.SavedStage;
import dev.weir.lake.refs.Branch;
import dev.weir.lake.refs.Commit;
import java.util.List;

/** The two states to compare, each with what to call it. */
record Span(String fromLabel, Relations from, String toLabel, Relations to) {
  /** How far back to look for a held run when no state is named. */
  private static final int RECENT_RUNS = 20;

  /**
   * Two names stand for themselves. One stands for what a run or a branch changed, or for all since
   * a tag or a time. None stands for this branch, or on main for the last run that had any effect.
   */
  static Span of(Lake lake, List<String> names) {
    if (names.size() == 2) {
      return new Span(
          names.get(0), state(lake, names.get(0)), names.get(1), state(lake, names.get(1)));
    }
    if (names.isEmpty()) {
      return lake.line().isMain()
          ? ofRun(lake, lastWithEffect(lake))
          : ofBranch(lake, lake.refs().branch(lake.line().name()));
    }
    String name = names.get(0);
    return lake.refs()
        .findBranch(name)
        .map(branch -> ofBranch(lake, branch))
        .or(() -> lake.history().find(name).map(run -> ofRun(lake, run)))
        .orElseGet(() -> new Span(name, lake.at(name), lake.line().name(), lake.current()));
  }

  private static Relations state(Lake lake, String name) {
    return lake.history()
        .find(name)
        .map(run -> lake.staged(run.id()))
        .orElseGet(() -> lake.at(name));
  }

  private static Span ofBranch(Lake lake, Branch branch) {
    return new Span(
        "where the branch left main",
        lake.at(branch.base()),
        branch.name(),
        lake.at(branch.head()));
  }

  private static Span ofRun(Lake lake, RunRecord run) {
    Relations after = lake.staged(run.id());
    String label = "before run " + run.id();
    if (after instanceof SavedStage staged) {
      return new Span(label, staged.base(), "what it staged", after);
    }
    Long commit = run.commit();
    return new Span(label, commit == null ? after : lake.before(commit), "after it", after);
  }

  private static RunRecord lastWithEffect(Lake lake) {
    return lake.history().list(RECENT_RUNS).stream()
        .filter(run -> run.commit() != null || run.status() == RunStatus.HELD)
        .findFirst()
        .orElseGet(
            () ->
                lake.history()
                    .require(lake.refs().lastRun(lake.line()).map(Commit::run).orElse("last")));
  }
}
