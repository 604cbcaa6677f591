package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds what the project has made of a published contract that has left its relation. */
record Succession(DataContract published, Manifest manifest) {
  /** The models whose contract has its name or its file. */
  List<Model> heirs() {
    return having(this::continues);
  }

  /** The heirs with a new major version, which may move to another relation. */
  List<Model> superseding() {
    return having(next -> continues(next) && next.supersedes(published));
  }

  /** The model with a contract of its name. Another heir may only share the file. */
  Optional<Model> namesake() {
    return having(next -> next.name().equals(published.name())).stream().findFirst();
  }

  DataContract contractOf(Model heir) {
    return written(heir).orElseThrow();
  }

  /** For a model that still builds the relation, and has lost its contract. */
  Optional<Finding> checkRemoval(Model model) {
    if (published.retired() || !superseding().isEmpty()) {
      return Optional.empty();
    }
    String message = "It was published under the contract " + published.title();
    String hint;
    Optional<Model> namesake = namesake();
    if (namesake.isPresent()) {
      message +=
          ", but %s now binds to %s. To leave it without one is a breaking change."
              .formatted(contractOf(namesake.get()).location().file(), namesake.get().name());
      hint =
          "Name %s as the contract's model, or give it the new major version %s at %s."
              .formatted(
                  model.name(), published.nextMajor(), contractOf(namesake.get()).location());
    } else {
      message += ", and to remove that is a breaking change.";
      hint = "Restore the contract in " + published.location().file() + ". " + howToEnd();
    }
    return Optional.of(
        Finding.of(model.name(), Compatibility.CHECK, Finding.Severity.HOLD, message, hint));
  }

  String howToEnd() {
    return "To end it, first publish it with 'status: retired' and the major version %s."
        .formatted(published.nextMajor());
  }

  private boolean continues(DataContract next) {
    return next.name().equals(published.name())
        || next.location().file().equals(published.location().file());
  }

  private List<Model> having(Predicate<DataContract> wanted) {
    return manifest.nodes(Model.class).stream()
        .filter(model -> written(model).filter(wanted).isPresent())
        .toList();
  }

  private Optional<DataContract> written(Model model) {
    return Optional.ofNullable(manifest.inventory().contracts().get(model.id()));
  }
}
