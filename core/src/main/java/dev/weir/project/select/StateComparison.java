package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.artifacts.ContractTerms;
import dev.weir.project.artifacts.NodeDictionary;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers the methods that look at an earlier run: state, result and source_status. */
final class StateComparison {
  private static final List<String> STATES =
      List.of(
          "new",
          "old",
          "modified",
          "unmodified",
          "modified.body",
          "modified.configs",
          "modified.relation",
          "modified.persisted_descriptions",
          "modified.macros",
          "modified.contract");
  private static final List<String> RESULTS =
      List.of("success", "error", "fail", "warn", "pass", "skipped", "no-op", "partial success");

  private final Manifest manifest;
  private final ProjectSettings settings;
  private final Event.Listener listener;
  private @Nullable Set<String> changedMacros;
  private boolean contractsChecked;

  StateComparison(Manifest manifest, ProjectSettings settings, Event.Listener listener) {
    this.manifest = manifest;
    this.settings = settings;
    this.listener = listener;
  }

  Predicate<Node> state(String value) {
    Method.checkValue("state", value, STATES);
    Yaml earlier = settings.state().manifest();
    if (List.of("modified", "unmodified", "modified.contract").contains(value)) {
      checkContracts(earlier);
    }
    return node -> {
      Optional<Yaml> before =
          earlier.get(NodeDictionary.section(node.resourceType())).find(node.id());
      return switch (value) {
        case "new" -> before.isEmpty();
        case "old" -> before.isPresent();
        case "modified.macros" -> usesChangedMacro(node, before);
        case "modified" -> isModified(node, before);
        case "unmodified" -> !isModified(node, before);
        default -> hasChanged(value, node, before);
      };
    };
  }

  private boolean isModified(Node node, Optional<Yaml> before) {
    return before.isEmpty() || change(node, before.get()).any() || usesChangedMacro(node, before);
  }

  private boolean hasChanged(String part, Node node, Optional<Yaml> before) {
    if (before.isEmpty()) {
      boolean configured =
          part.equals("modified.configs")
              || (part.equals("modified.relation") && node instanceof Source);
      return node instanceof SqlNode
          || node instanceof Seed
          || (configured && !(node instanceof UnitTest));
    }
    NodeChange change = change(node, before.get());
    return switch (part) {
      case "modified.body" -> change.body();
      case "modified.configs" -> change.configs();
      case "modified.relation" -> change.relation();
      case "modified.contract" -> change.contract();
      default -> change.descriptions();
    };
  }

  private NodeChange change(Node node, Yaml before) {
    return new NodeChange(node.resourceType(), before, dictionary(node));
  }

  private Yaml dictionary(Node node) {
    return Yaml.of("", NodeDictionary.of(node, manifest), node.location()).printable();
  }

  private boolean usesChangedMacro(Node node, Optional<Yaml> before) {
    if (changedMacros == null) {
      changedMacros =
          ChangedMacros.between(settings.state().manifest().get("macros"), manifest.macros());
    }
    Set<String> changed = changedMacros;
    // A macro that the node used and that is gone may have overridden the one that it uses now.
    return node.macros().stream().anyMatch(changed::contains)
        || before.stream()
            .flatMap(each -> each.get("depends_on").get("macros").texts().stream())
            .anyMatch(changed::contains);
  }

  /**
   * As in dbt, to break the contract of a versioned model is an error, and of another a warning.
   */
  private void checkContracts(Yaml earlier) {
    if (contractsChecked) {
      return;
    }
    contractsChecked = true;
    for (Yaml before : earlier.get("nodes").entries().values()) {
      ContractTerms promised = ContractTerms.of(before);
      if (promised.types().isEmpty() || !before.key().startsWith("model.")) {
        continue;
      }
      Optional<Node> now = manifest.find(before.key());
      boolean retired =
          now.isEmpty()
              && before
                  .find("deprecation_date")
                  .map(Times::instant)
                  .filter(settings.options().startedAt()::isAfter)
                  .isPresent();
      List<String> broken =
          promised.brokenBy(
              ContractTerms.of(
                  now.map(this::dictionary).orElse(Yaml.of("", null, before.location()))));
      if (broken.isEmpty() || retired) {
        continue;
      }
      Problem problem =
          Problem.of(
                  ErrorCode.INVALID_CONFIG, "This change breaks the contract of %s.", before.key())
              .at(now.map(Node::location).orElse(null))
              .withDetails(broken)
              .withHint("Keep the model as it was, and make the change in a new version.");
      if (before.find("version").isPresent()) {
        throw problem.toException();
      }
      listener.on(new Event.Warning(problem));
    }
  }

  Predicate<Node> result(String status) {
    Method.checkValue("result", status, RESULTS);
    Set<String> ids = new HashSet<>();
    for (Yaml result : settings.state().artifact("run_results.json").get("results").items()) {
      if (result.require("status").text().equals(status)) {
        ids.add(result.require("unique_id").text());
      }
    }
    return node -> ids.contains(node.id());
  }

  Predicate<Node> sourceStatus(String value) {
    Method.checkValue("source_status", value, List.of("fresher"));
    String file = "sources.json";
    Map<String, Instant> before = loadTimes(settings.state().artifact(file));
    Map<String, Instant> now =
        loadTimes(settings.state().artifactAt(settings.targetDirectory().resolve(file)));
    return node ->
        now.getOrDefault(node.id(), Instant.MIN)
            .isAfter(before.getOrDefault(node.id(), Instant.MIN));
  }

  private static Map<String, Instant> loadTimes(Yaml artifact) {
    Map<String, Instant> times = new HashMap<>();
    for (Yaml result : artifact.get("results").items()) {
      result
          .find("max_loaded_at")
          .ifPresent(time -> times.put(result.require("unique_id").text(), Times.instant(time)));
    }
    return times;
  }
}
