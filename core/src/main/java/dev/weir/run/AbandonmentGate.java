package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.check.contract.AbandonedContract;
import dev.weir.check.contract.StoredContract;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a run that leaves a table with a contract behind, unless a new major version allows it. */
record AbandonmentGate(AbandonedContract abandoned, Attempt attempt) {
  /** If it passes, the contract's promises about the table end with this run. */
  void enforce(StepReport report) {
    Optional<Finding> finding = abandoned.check();
    if (finding.isPresent()) {
      report.found(withReaders(finding.get()));
      return;
    }
    StoredContract.store(abandoned.relation(), Optional.empty(), attempt.stage());
    report.wrote(List.of(abandoned.relation()));
    String note =
        "%s has left the contract %s, and no model updates it. `weir maintain --prune` drops it."
            .formatted(abandoned.relation(), abandoned.contract().title());
    attempt.run().workspace().listener().on(new Event.Note(note));
  }

  /** The project may no longer tell who reads the table, but what was built from it does. */
  private Finding withReaders(Finding finding) {
    Relations published = attempt.stage().base();
    List<String> replacements = abandoned.replacements().stream().map(Node::id).toList();
    Stream<String> readers =
        abandoned.manifest().nodes(RelationNode.class).stream()
            .filter(
                node ->
                    published
                        .find(node.relation())
                        .filter(own -> own.provenance().inputs().containsKey(abandoned.relation()))
                        .isPresent())
            .map(Node::id);
    return Downstream.withReaders(finding, replacements, readers.toList(), abandoned.manifest());
  }
}
