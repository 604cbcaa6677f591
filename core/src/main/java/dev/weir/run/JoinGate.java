package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.Digest;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.Rows;
import dev.weir.check.JoinGuard;
import dev.weir.check.JoinGuard.Build;
import dev.weir.lake.LakeView;
import dev.weir.lake.Provenance;
import dev.weir.lake.Stage;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.project.loads.GuardSettings.Level;
import dev.weir.project.manifest.Model;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a table model whose join has begun to fan out or to lose rows.
 *
 * @param stored the history that the model had before this run
 */
record JoinGate(Model model, Attempt attempt, StepReport report, @Nullable String stored) {
  private static final Pattern JOIN = Pattern.compile("\\bjoin\\b", Pattern.CASE_INSENSITIVE);

  /** To be called before the model is built. */
  static JoinGate of(Model model, Attempt attempt, StepReport report) {
    return new JoinGate(
        model,
        attempt,
        report,
        attempt
            .stage()
            .find(model.relation())
            .map(table -> table.provenance().guardHistory())
            .orElse(null));
  }

  /** Judges the staged table, also if a held run built it, and stages the history with it. */
  void check(String sql, Recipe recipe) {
    Stage stage = attempt.stage();
    Level level = model.config().findOrMeta("guards").map(Level::of).orElse(Level.HOLD);
    if (level == Level.OFF
        || model.materialization() != Model.Materialization.TABLE
        || !joins(sql, recipe)
        || !stage.changed().contains(model.relation())) {
      return;
    }
    long rows = attempt.rowCount(model.relation()).orElse(-1);
    Build now =
        recipe.inputs().keySet().stream()
            .filter(name -> !name.equals(model.relation()))
            .map(name -> new Build(rows, name.toString(), attempt.rowCount(name).orElse(0)))
            .max(Comparator.comparingLong(Build::inputRows))
            .orElse(null);
    if (now == null || rows < 0) {
      return;
    }
    JoinGuard guard = JoinGuard.of(stored, sql);
    JoinGuard.Change change = guard.judge(now).orElse(null);
    boolean learns =
        change == null
            || report(
                change,
                level,
                new Finding.Delivery(model.name(), Digest.of(List.of(sql, now.toString()))));
    Provenance provenance = stage.find(model.relation()).orElseThrow().provenance();
    stage.setProvenance(
        model.relation(),
        provenance.withGuardHistory(Json.write(learns ? guard.with(now) : guard)));
  }

  /** Reports a change unless it is approved, and tells whether the guard is to learn from it. */
  private boolean report(JoinGuard.Change change, Level level, Finding.Delivery build) {
    boolean holds = change.severity() == Finding.Severity.HOLD && level == Level.HOLD;
    Optional<Decision> approval =
        attempt.run().lake().decisions().list(model.name()).stream()
            .filter(decision -> decision.delivery().equals(build))
            .reduce((earlier, later) -> later);
    if (approval.isPresent()) {
      return approval.get().verdict() == Decision.Verdict.APPROVED;
    }
    if (!attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      report.found(
          new Finding(
              model.name(),
              JoinGuard.CHECK,
              holds ? Finding.Severity.HOLD : Finding.Severity.WARN,
              change.message(),
              Rows.NONE,
              null,
              holds ? build : null,
              holds
                  ? "Mend the keys or the join. If it is right, `weir approve` publishes it and teaches the guard; with `--once` the guard stays as it is."
                  : null));
    }
    return !holds;
  }

  private boolean joins(String sql, Recipe recipe) {
    Stream<String> views =
        recipe.inputs().keySet().stream()
            .flatMap(name -> attempt.stage().find(name).stream())
            .filter(LakeView.class::isInstance)
            .map(view -> String.valueOf(view.provenance().compiledSql()));
    return Stream.concat(Stream.of(sql), views).anyMatch(text -> JOIN.matcher(text).find());
  }
}
