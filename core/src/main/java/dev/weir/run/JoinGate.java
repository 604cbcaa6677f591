package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.Digest;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.Rows;
import dev.weir.check.GroupedJoin;
import dev.weir.check.JoinGuard;
import dev.weir.check.JoinGuard.Build;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.LakeView;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.plan.RunRequest;
import dev.weir.project.loads.GuardSettings.Level;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a model whose join has begun to fan out or to lose rows.
 *
 * @param stored the history that the model had before this run
 */
record JoinGate(Model model, Attempt attempt, StepReport report, @Nullable String stored) {
  private static final Predicate<String> JOIN =
      Pattern.compile("\\bjoin\\b", Pattern.CASE_INSENSITIVE)
          .asPredicate()
          .or(GroupedJoin::hasAnyJoin);

  private static final Predicate<String> MERGES =
      Pattern.compile(
              "\\b(group\\s+by|distinct|qualify|limit|union|pivot)\\b", Pattern.CASE_INSENSITIVE)
          .asPredicate();

  /** A filter by the clock or by the newest row drops old rows by itself. */
  private static final Predicate<String> MOVING_WINDOW =
      Pattern.compile(
              "\\bwhere\\b.*\\b(interval|current_date|current_timestamp|now|today|select\\s+max)\\b",
              Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
          .asPredicate();

  /**
   * A view, or a join whose rows are summed, has to be run to be counted. That is only worth it
   * between these rows of its input.
   */
  private static final long FEWEST_COUNTED = 100;

  private static final long MOST_COUNTED = 2_000_000;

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

  /** Judges the staged relation, also if a held run built it, and stages the history with it. */
  void check(NodeBuild build) {
    Stage stage = attempt.stage();
    Level level = model.config().findOrMeta("guards").map(Level::of).orElse(Level.HOLD);
    Provenance provenance =
        stage.find(model.relation()).map(Relation::provenance).orElse(Provenance.NONE);
    String sql = provenance.compiledSql();
    if (level == Level.OFF || sql == null || build.emptyRun() || !isJudged(provenance)) {
      return;
    }
    Build input = largestInput(provenance).orElse(null);
    if (input == null) {
      return;
    }
    // An incremental model's SQL differs from run to run, and a full refresh makes up for its past.
    boolean incremental = model.incremental().isPresent();
    Session session = build.session();
    Optional<String> join =
        incremental || session.dialect().isDistributed() ? Optional.empty() : GroupedJoin.rows(sql);
    Optional<Long> joined = join.flatMap(query -> count(query, input, session));
    Long rows = joined.or(() -> rows(input, session)).orElse(null);
    if (rows == null) {
      return;
    }
    Build now = new Build(rows, input.input(), input.inputRows());
    JoinGuard guard =
        JoinGuard.of(
            incremental && build.fullRefresh() ? null : stored,
            incremental ? model.code().raw() : joined.isPresent() ? join.orElseThrow() : sql);
    JoinGuard.Shape shape =
        joined.isPresent()
            ? JoinGuard.Shape.SUMMED
            : finds(MERGES, provenance) ? JoinGuard.Shape.MERGING : JoinGuard.Shape.ROW_BY_ROW;
    JoinGuard.Change change =
        guard
            .judge(now, shape)
            .filter(any -> !(incremental && guard.mayKeepDeleted(now)))
            .filter(found -> !(found.loses() && !incremental && finds(MOVING_WINDOW, provenance)))
            .orElse(null);
    boolean learns =
        change == null
            || report(
                change,
                level,
                new Finding.Delivery(model.name(), Digest.of(List.of(sql, now.toString()))));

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

  private boolean isJudged(Provenance provenance) {
    boolean own = attempt.stage().hasChanged(model.relation());
    return switch (model.materialization()) {
      case TABLE -> own && model.dimension().isEmpty() && finds(JOIN, provenance);
      // Batches may be built for any stretch of time, and versions pile up by themselves.
      case INCREMENTAL ->
          own
              && model.incremental().orElseThrow().microbatch().isEmpty()
              && model.dimension().isEmpty()
              && finds(JOIN, provenance);

      case VIEW ->
          (own || provenance.inputs().keySet().stream().anyMatch(attempt.stage()::hasChanged))
              && JOIN.test(String.valueOf(provenance.compiledSql()))
              && attempt.project().manifest().children(model.id()).stream()
                  .map(attempt.project().manifest()::node)
                  .noneMatch(JoinGate::showsRowsOfViews);
      case EPHEMERAL, EXTERNAL, TABLE_FUNCTION, CUSTOM -> false;
    };
  }

  /** Such a table answers for the joins of the views that it reads, and is counted for nothing. */
  private static boolean showsRowsOfViews(Node node) {
    return node instanceof Model table
        && table.materialization() == Model.Materialization.TABLE
        && !MERGES.test(table.code().raw());
  }

  /** A build without rows of its own. */
  private Optional<Build> largestInput(Provenance provenance) {
    return provenance.inputs().keySet().stream()
        .filter(name -> !name.equals(model.relation()))
        .map(name -> new Build(0, name.toString(), attempt.rowCount(name).orElse(0)))
        .max(Comparator.comparingLong(Build::inputRows));
  }

  private Optional<Long> rows(Build input, Session session) {
    return model.materialization() == Model.Materialization.VIEW
        ? count("select 1 from " + session.dialect().relation(model.relation()), input, session)
        : attempt.rowCount(model.relation()).stream().boxed().findAny();
  }

  private static Optional<Long> count(String query, Build input, Session session) {
    if (input.inputRows() < FEWEST_COUNTED || input.inputRows() > MOST_COUNTED) {
      return Optional.empty();
    }
    try {
      // The limit ends a join that has no condition.
      return Optional.of(session.count(query + " limit " + 10 * MOST_COUNTED));
    } catch (SqlException refused) {
      // As in dbt, a view that fails on its rows is built, and fails whoever reads or tests it.
      return Optional.empty();
    }
  }

  /** Searches the model's SQL, and that of the views that it reads. */
  private boolean finds(Predicate<String> words, Provenance provenance) {
    Stream<Provenance> views =
        provenance.inputs().keySet().stream()
            .flatMap(name -> attempt.stage().find(name).stream())
            .filter(LakeView.class::isInstance)
            .map(Relation::provenance);
    return Stream.concat(Stream.of(provenance), views)
        .anyMatch(each -> words.test(String.valueOf(each.compiledSql())));
  }
}
