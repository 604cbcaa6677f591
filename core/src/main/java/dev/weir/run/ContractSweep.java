package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.base.RelationName;
import dev.weir.check.contract.DataContractCheck;
import dev.weir.check.contract.PublishedContract;
import dev.weir.engine.Session;
import dev.weir.lake.LakeView;
import dev.weir.plan.Command;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the checks of contracts, dbt's and data contracts alike, that are due when a run's steps
 * have ended: of views over changed tables, of tables that hooks changed, of terms that read other
 * tables, and of the models that {@code weir test} selects.
 *
 * @param outcomes how the steps ended, by id
 * @param changedOnTheSide what was written other than by its own node
 */
record ContractSweep(
    Attempt attempt, Map<String, StepOutcome> outcomes, Set<RelationName> changedOnTheSide) {
  List<Recheck> due() {
    List<Recheck> due = new ArrayList<>();
    if (attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      return due;
    }
    Set<String> tested = tested();
    Set<RelationName> staged = attempt.stage().changed();
    for (Model model : attempt.project().manifest().nodes(Model.class)) {
      if (wasRefused(model) || attempt.stage().find(model.relation()).isEmpty()) {
        continue;
      }
      // A model that passed in this run has checked itself, unless something has come after.
      Set<RelationName> changed = hasPassed(model) ? changedOnTheSide : staged;
      constraints(model, changed).ifPresent(due::add);
      if (tested.contains(model.id())) {
        written(model)
            .filter(contract -> !contract.retired())
            .ifPresent(contract -> due.add(recheck(model, contract, contract.terms())));
      } else {
        contractOf(model).flatMap(contract -> terms(model, contract, changed)).ifPresent(due::add);
      }
    }
    return due;
  }

  /**
   * Whether a published view with a contract was refused while the run changed what it reads. To
   * publish the rest of the run would then show the refused rows through it.
   */
  boolean exposesRefusedView() {
    return attempt.project().manifest().nodes(Model.class).stream()
        .filter(this::wasRefused)
        .filter(model -> model.contract().enforced() || contractOf(model).isPresent())
        .flatMap(model -> attempt.stage().base().find(model.relation()).stream())
        .anyMatch(
            view ->
                view instanceof LakeView
                    && !Collections.disjoint(
                        view.provenance().inputs().keySet(), attempt.stage().changed()));
  }

  private Set<String> tested() {
    RunRequest request = attempt.run().request();
    Project project = attempt.project();
    if (request.command() != Command.TEST
        || !request.resourceTypes().contains(ResourceType.TEST)
        || project.manifest().inventory().contracts().isEmpty()) {
      return Set.of();
    }
    return request.selector().apply(project.manifest(), project.settings(), event -> {}).stream()
        .map(Node::id)
        .collect(Collectors.toSet());
  }

  private Optional<DataContract> written(Model model) {
    return Optional.ofNullable(
        attempt.project().manifest().inventory().contracts().get(model.id()));
  }

  /** A relation that this run did not build answers to the contract that it was published with. */
  private Optional<DataContract> contractOf(Model model) {
    return hasPassed(model)
        ? written(model)
        : PublishedContract.find(model, attempt.stage().base())
            .map(PublishedContract::contract)
            .or(() -> written(model));
  }

  /** All of dbt's constraints if the rows have changed, else the keys whose other side has. */
  private Optional<Recheck> constraints(Model model, Set<RelationName> changed) {
    if (!model.contract().enforced() || changed.isEmpty()) {
      return Optional.empty();
    }
    Manifest manifest = attempt.project().manifest();
    boolean whole = shows(model.relation(), changed);
    List<Constraint> due =
        model.contract().constraints().stream()
            .filter(
                each ->
                    whole
                        || each.to()
                            .map(id -> manifest.node(id).definition().address().relation())
                            .filter(other -> shows(other, changed))
                            .isPresent())
            .toList();
    return due.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Recheck(
                "constraints",
                model,
                build -> ContractGate.of(model, build).checkConstraints(due)));
  }

  /** All terms if the rows have changed, else those that read other tables, which come last. */
  private Optional<Recheck> terms(Model model, DataContract contract, Set<RelationName> changed) {
    if (contract.retired()) {
      return Optional.empty();
    }
    if (shows(model.relation(), changed)) {
      return Optional.of(recheck(model, contract, contract.terms()));
    }
    List<Term> crossing = contract.terms().stream().filter(Term::readsOtherTables).toList();
    return !crossing.isEmpty()
            && (hasPassed(model)
                || !Collections.disjoint(reads(model.relation(), crossing), changed))
        ? Optional.of(recheck(model, contract, crossing))
        : Optional.empty();
  }

  private Recheck recheck(Model model, DataContract contract, List<Term> terms) {
    return new Recheck(
        "contract",
        model,
        build -> {
          build.report().read(reads(model.relation(), terms));
          new DataContractGate(model, attempt, build.session(), build.report())
              .check(contract, terms);
        });
  }

  /** Whether a relation is one of some, or a view over one. */
  private boolean shows(RelationName name, Set<RelationName> changed) {
    return changed.contains(name)
        || (!changed.isEmpty()
            && attempt.stage().find(name).filter(LakeView.class::isInstance).isPresent()
            && !Collections.disjoint(reads(name, List.of()), changed));
  }

  private Set<RelationName> reads(RelationName name, List<Term> terms) {
    try (Session session = attempt.engine().session()) {
      Set<RelationName> reads = new HashSet<>(session.analyse("from " + name.sql()).relations());
      terms.stream()
          .filter(Term::readsOtherTables)
          .forEach(
              term ->
                  reads.addAll(session.analyse(DataContractCheck.otherReads(term)).relations()));
      return reads;
    }
  }

  private boolean hasPassed(Model model) {
    return status(model).passed();
  }

  private boolean wasRefused(Model model) {
    return status(model) == NodeStatus.HELD || status(model) == NodeStatus.FAILED;
  }

  private NodeStatus status(Model model) {
    StepOutcome outcome = outcomes.get(model.id());
    return outcome == null ? NodeStatus.SKIPPED : outcome.result().status();
  }
}
