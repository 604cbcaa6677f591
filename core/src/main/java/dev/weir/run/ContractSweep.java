package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.base.RelationName;
import dev.weir.check.contract.DataContractCheck;
import dev.weir.engine.Session;
import dev.weir.lake.LakeView;
import dev.weir.model.statement.Statements;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the checks of data contracts that are due when a run's steps have ended: of views over
 * changed tables, of tables that hooks changed, and of terms that read other tables.
 *
 * @param outcomes how the steps ended, by id
 * @param changedOnTheSide what was written other than by its own node
 */
record ContractSweep(
    Attempt attempt, Map<String, StepOutcome> outcomes, Set<RelationName> changedOnTheSide) {
  /** Some terms to check, and the relations that they read. */
  record Due(Model model, DataContract contract, List<Term> terms, Set<RelationName> reads)
      implements Recheck {
    @Override
    public String id() {
      return "contract." + model.id();
    }

    @Override
    public String name() {
      return "contract of " + model.name();
    }

    @Override
    public void run(Attempt attempt, Statements statements, StepReport report) {
      report.read(reads);
      new DataContractGate(model, attempt, statements.session(), report).check(contract, terms);
    }
  }

  List<Due> due() {
    List<Due> due = new ArrayList<>();
    if (!attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      for (Model model : attempt.project().manifest().nodes(Model.class)) {
        if (!wasRefused(model)) {
          contractOf(model).flatMap(contract -> due(model, contract)).ifPresent(due::add);
        }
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
            view -> view instanceof LakeView && isChanged(view.provenance().inputs().keySet()));
  }

  /** A relation that this run did not build answers to the contract that it was published with. */
  private Optional<DataContract> contractOf(Model model) {
    if (attempt.stage().find(model.relation()).isEmpty()) {
      return Optional.empty();
    }
    Optional<DataContract> written =
        Optional.ofNullable(attempt.project().manifest().inventory().contracts().get(model.id()));
    return hasPassed(model)
        ? written
        : DataContractGate.stored(attempt.stage().base(), model.relation()).or(() -> written);
  }

  private Optional<Due> due(Model model, DataContract contract) {
    List<Term> crossing = contract.terms().stream().filter(Term::readsOtherTables).toList();
    boolean passed = hasPassed(model);
    if (contract.retired() || (passed && crossing.isEmpty() && changedOnTheSide.isEmpty())) {
      return Optional.empty();
    }
    try (Session session = attempt.engine().session()) {
      Set<RelationName> reads =
          new HashSet<>(session.analyse("from " + model.relation().sql()).relations());
      boolean whole = passed ? !Collections.disjoint(reads, changedOnTheSide) : isChanged(reads);
      for (Term term : crossing) {
        reads.addAll(session.analyse(DataContractCheck.otherReads(term)).relations());
      }
      return whole || (!crossing.isEmpty() && (passed || isChanged(reads)))
          ? Optional.of(new Due(model, contract, whole ? contract.terms() : crossing, reads))
          : Optional.empty();
    }
  }

  private boolean isChanged(Set<RelationName> names) {
    return !Collections.disjoint(names, attempt.stage().changed());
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
