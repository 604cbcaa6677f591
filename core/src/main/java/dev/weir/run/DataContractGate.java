package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.check.contract.DataContractCheck;
import dev.weir.check.contract.Naming;
import dev.weir.check.contract.PublishedContract;
import dev.weir.check.contract.StoredContract;
import dev.weir.check.contract.UpstreamLoad;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Term;
import dev.weir.project.settings.RunFlags;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Holds one model to its file under {@code contracts/}, whether it was built or reused. */
record DataContractGate(Model model, Attempt attempt, Session session, StepReport report) {

  /**
   * Checks the staged relation, and stores the contract with it. Terms that read other tables are
   * left to {@link ContractSweep}, since those may not be built yet.
   */
  void enforce() {
    Stage stage = attempt.stage();
    Optional<StoredContract> stored = StoredContract.find(model.relation(), stage.base());
    if (attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      StoredContract.store(model.relation(), stored, stage);
      return;
    }
    Optional<DataContract> written =
        Optional.ofNullable(manifest().inventory().contracts().get(model.id()));
    PublishedContract.last(model, stage.base())
        .flatMap(before -> before.compare(manifest(), session, now()))
        .ifPresent(this::tellReaders);
    written.filter(contract -> !contract.retired()).ifPresent(this::checkOwnTerms);
    StoredContract.store(
        model.relation(),
        written
            .map(
                contract ->
                    new StoredContract(contract, Naming.of(model, attempt.project().settings())))
            .or(() -> stored.filter(last -> last.contract().retired())),
        stage);
  }

  /** Checks the columns, and if they are as promised, some of the terms. */
  void check(DataContract contract, List<Term> terms) {
    check(checker(contract), terms);
  }

  private void checkOwnTerms(DataContract contract) {
    DataContractCheck check = checker(contract);
    check(check, contract.terms().stream().filter(term -> !term.readsOtherTables()).toList());
    check.checkEndDates().forEach(this::tellReaders);
    List<String> unchecked = check.unchecked();
    if (!unchecked.isEmpty()) {
      String note =
          "Not checked in the contract " + contract.title() + ": " + String.join(", ", unchecked);
      attempt.run().workspace().listener().on(new Event.Note(note + "."));
    }
  }

  private void check(DataContractCheck check, List<Term> terms) {
    Optional<Finding> shape = check.checkColumns();
    shape.or(() -> check.checkTypes(attempt.stage().base())).ifPresent(this::tellReaders);
    if (shape.isEmpty()
        && !attempt.project().settings().options().flags().has(RunFlags.Switch.EMPTY)) {
      check.checkRows(terms).forEach(report::found);
    }
  }

  private DataContractCheck checker(DataContract contract) {
    List<UpstreamLoad> loads = UpstreamLoad.above(model, manifest(), attempt.stage());
    return new DataContractCheck(model, contract, loads, session, now());
  }

  private void tellReaders(Finding finding) {
    report.found(Downstream.withReaders(finding, model, manifest()));
  }

  private Manifest manifest() {
    return attempt.project().manifest();
  }

  private Instant now() {
    return attempt.run().workspace().clock().instant();
  }
}
