package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.plan.Plan;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import dev.weir.project.Project;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A published contract whose relation no model builds any longer, since its model has been moved,
 * renamed, made ephemeral or deleted.
 *
 * @param model the name of the model that built it
 */
public record AbandonedContract(
    RelationName relation, String model, DataContract contract, Manifest manifest) {
  /**
   * Those that a run answers for: where it builds what has taken the model's place, or is a run of
   * the whole project on main. A branch may well be built from files that lack a model of main.
   */
  public static List<AbandonedContract> dueIn(
      Plan plan, RunRequest request, Project project, Lake lake, Relations published) {
    if (request.has(RunRequest.Option.NO_CHECKS)) {
      return List.of();
    }
    boolean isWhole = request.buildsAllModels() && lake.line().isMain();
    Set<String> planned = plan.steps().stream().map(Step::id).collect(Collectors.toSet());
    Set<RelationName> built = built(project.manifest());
    return published.names().stream()
        .filter(name -> !built.contains(name))
        .flatMap(name -> find(name, project, published).stream())
        .filter(
            found ->
                (isWhole && !found.isSuperseded())
                    || found.replacements().stream().anyMatch(node -> planned.contains(node.id())))
        .toList();
  }

  /** A disabled model may be switched on again, by another target or variable. */
  private static Set<RelationName> built(Manifest manifest) {
    Set<RelationName> built = new HashSet<>();
    manifest.nodes(Model.class).stream()
        .filter(model -> !model.isEphemeral())
        .forEach(model -> built.add(model.relation()));
    manifest
        .inventory()
        .disabled()
        .forEach(node -> built.add(node.definition().address().relation()));
    return built;
  }

  private static Optional<AbandonedContract> find(
      RelationName name, Project project, Relations published) {
    StoredContract stored = StoredContract.find(name, published).orElse(null);
    Naming naming = stored == null ? null : stored.naming();
    if (stored == null
        || naming == null
        || stored.contract().retired()
        || !naming.equals(Naming.of(naming.model(), name, project.settings()))) {
      return Optional.empty();
    }
    AbandonedContract found =
        new AbandonedContract(name, naming.model(), stored.contract(), project.manifest());
    boolean isMovedByVariable =
        found.own().stream()
            .map(own -> Naming.of(own, project.settings()).variables())
            .anyMatch(variables -> !naming.variables().containsAll(variables));
    return isMovedByVariable ? Optional.empty() : Optional.of(found);
  }

  public String id() {
    return "contract." + relation;
  }

  public String name() {
    return "contract of " + relation;
  }

  /** The nodes that now have the model's name, its relation or its contract. */
  public List<RelationNode> replacements() {
    List<RelationNode> nodes = new ArrayList<>(succession().heirs());
    own().ifPresent(nodes::add);
    manifest.nodes(RelationNode.class).stream()
        .filter(node -> node.relation().equals(relation))
        .forEach(nodes::add);
    return nodes;
  }

  /** The models whose new major version ends the promises about this relation. */
  public List<Model> superseding() {
    return succession().superseding();
  }

  /** Empty if a new major version allows it. */
  public Optional<Finding> check() {
    if (isSuperseded()) {
      return Optional.empty();
    }
    Succession succession = succession();
    String cause =
        own()
            .map(own -> own.isEphemeral() ? model + " is now ephemeral" : builds(own))
            .or(() -> succession.namesake().map(heir -> "its contract's model " + builds(heir)))
            .orElse("the project no longer has the model " + model);
    String hint =
        succession
            .namesake()
            .or(() -> succession.heirs().stream().findFirst())
            .map(
                heir ->
                    "Undo the change, or give the contract the new major version %s at %s."
                        .formatted(contract.nextMajor(), succession.contractOf(heir).location()))
            .orElse(
                "Restore the model, and its contract in %s. %s Or drop the table with `weir maintain --prune`."
                    .formatted(contract.location().file(), succession.howToEnd()));
    return Optional.of(
        Finding.of(
            relation.toString(),
            Compatibility.CHECK,
            Finding.Severity.HOLD,
            "%s is published under the contract %s, and no model would update it, since %s. That is a breaking change."
                .formatted(relation, contract.title(), cause),
            hint));
  }

  private static String builds(Model model) {
    return model.name() + " now builds " + model.relation();
  }

  private boolean isSuperseded() {
    return !superseding().isEmpty();
  }

  private Optional<Model> own() {
    return manifest.nodes(Model.class).stream()
        .filter(each -> each.name().equals(model))
        .findFirst();
  }

  private Succession succession() {
    return new Succession(contract, manifest);
  }
}
