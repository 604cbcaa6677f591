package dev.weir.ops.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.check.contract.Narrowing;
import dev.weir.check.contract.StoredContract;
import dev.weir.engine.Column;
import dev.weir.engine.types.StoredColumns;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps the contracts that main has gained or changed since a branch began. A merge computes
 * nothing, so it can only refuse the rows that were not checked against them.
 *
 * @param stage main, with what the branch has changed
 */
record MergedContracts(String branch, Relations base, Relations side, Stage stage) {
  void settle() {
    Relations main = stage.base();
    List<RelationName> changed = stage.changed().stream().filter(this::hasOtherRows).toList();
    List<String> refused = new ArrayList<>();
    for (RelationName name : main.differences(base)) {
      if (!substance(name, main).equals(substance(name, base))) {
        objection(name, changed).ifPresent(reason -> refused.add(name + ": " + reason));
        if (stage.hasChanged(name)) {
          StoredContract.store(name, StoredContract.find(name, main), stage);
        }
      }
    }
    if (!refused.isEmpty()) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "Nothing was merged, since main has published other contracts since the branch '%s' began:",
              branch)
          .withDetails(refused)
          .withHint(
              "Bring main's files under contracts/ into the project, run `weir build --branch %s`, and merge again. Or build the change on a new branch."
                  .formatted(branch))
          .toException();
    }
  }

  private Optional<String> objection(RelationName name, List<RelationName> changed) {
    Optional<DataContract> ours =
        StoredContract.find(name, stage.base())
            .map(StoredContract::contract)
            .filter(contract -> !contract.retired());
    Optional<JsonNode> theirs = substance(name, side);
    if (theirs.equals(substance(name, stage.base()))) {
      return ours.flatMap(contract -> narrowing(name, contract));
    }
    if (!theirs.equals(substance(name, base))) {
      return Optional.of("the branch changed its contract in another way");
    }
    return ours.flatMap(
        contract ->
            changed.stream()
                .filter(other -> bearsOn(other, name, contract))
                .findFirst()
                .map(
                    other ->
                        "the branch changed %s without the contract %s"
                            .formatted(other.equals(name) ? "it" : other, contract.title())));
  }

  /** The branch compared the types with its own earlier ones, and not with main's. */
  private Optional<String> narrowing(RelationName name, DataContract contract) {
    return contract.fields().stream()
        .flatMap(
            field ->
                Narrowing.of(field, columns(name, stage.base()), columns(name, stage)).stream())
        .findFirst()
        .map(change -> change + ", which can lose data; cast it to main's type on the branch");
  }

  private static List<Column> columns(RelationName name, Relations lake) {
    return lake.find(name)
        .map(relation -> StoredColumns.of(relation.schema(), relation.properties()))
        .orElse(List.of());
  }

  private boolean hasOtherRows(RelationName name) {
    return !stage
        .find(name)
        .map(Relation::dataVersion)
        .equals(stage.base().find(name).map(Relation::dataVersion));
  }

  /** Whether a change of one relation can break the contract of another, or its own. */
  private boolean bearsOn(RelationName changed, RelationName name, DataContract contract) {
    return shows(name, changed)
        || stage.base().names().stream()
            .filter(other -> isMentioned(other, contract))
            .anyMatch(other -> shows(other, changed));
  }

  /** Whether a relation is another, or a view over it. */
  private boolean shows(RelationName name, RelationName other) {
    return name.equals(other)
        || stage
            .find(name)
            .filter(LakeView.class::isInstance)
            .filter(view -> view.provenance().inputs().containsKey(other))
            .isPresent();
  }

  /** With no engine to analyse a rule's query, any word of it may be the name of a table. */
  private static boolean isMentioned(RelationName name, DataContract contract) {
    Pattern word = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name.name()) + "(?!\\w)");
    return contract.terms().stream()
        .filter(Term::readsOtherTables)
        .anyMatch(term -> word.matcher(term.argument()).find());
  }

  private static Optional<JsonNode> substance(RelationName name, Relations lake) {
    return StoredContract.find(name, lake).map(StoredContract::substance);
  }
}
