package dev.weir.run;

import dev.weir.base.RelationName;
import dev.weir.model.statement.Statements;
import dev.weir.plan.PublishedViews;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Constraints of a model that a run may have made untrue outside that model's own step. */
record ContractRecheck(Model model, List<Constraint> constraints) implements Recheck {
  /**
   * The foreign keys whose other side has changed, and all constraints of a model whose own rows
   * have, as a view's do with its tables.
   *
   * @param steps the ids of the run's steps, each of which has checked its own model
   * @param changedOnTheSide what hooks and macros have changed, perhaps after those checks
   */
  static List<ContractRecheck> due(
      Attempt attempt, Set<String> steps, Set<RelationName> changedOnTheSide) {
    Manifest manifest = attempt.project().manifest();
    List<Model> bound =
        manifest.nodes(Model.class).stream()
            .filter(model -> model.contract().enforced())
            .filter(model -> attempt.stage().find(model.relation()).isPresent())
            .toList();
    if (bound.isEmpty() || attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      return List.of();
    }
    Predicate<String> inRun = showing(attempt.stage().changed(), attempt);
    Predicate<String> onTheSide = showing(changedOnTheSide, attempt);
    return bound.stream()
        .map(model -> of(model, steps.contains(model.id()) ? onTheSide : inRun))
        .filter(recheck -> !recheck.constraints().isEmpty())
        .toList();
  }

  @Override
  public String id() {
    return "constraints." + model.id();
  }

  @Override
  public String name() {
    return "constraints of " + model.name();
  }

  @Override
  public void run(Attempt attempt, Statements statements, StepReport report) {
    ContractGate.of(model, new NodeBuild(model, attempt, statements, report))
        .checkConstraints(constraints);
  }

  private static ContractRecheck of(Model model, Predicate<String> hasChanged) {
    return new ContractRecheck(
        model,
        model.contract().constraints().stream()
            .filter(each -> hasChanged.test(model.id()) || each.to().filter(hasChanged).isPresent())
            .toList());
  }

  /** Whether the node with an id is one of some relations, or a view over one. */
  private static Predicate<String> showing(Set<RelationName> changed, Attempt attempt) {
    Manifest manifest = attempt.project().manifest();
    Set<String> views = new PublishedViews(manifest, attempt.stage(), changed).ids();
    return id ->
        views.contains(id) || changed.contains(manifest.node(id).definition().address().relation());
  }
}
