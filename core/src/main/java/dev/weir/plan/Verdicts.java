package dev.weir.plan;

import dev.weir.base.NodeStatus;
import dev.weir.base.RelationName;
import dev.weir.base.RunStatus;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the results of a plan's steps mean for each relation: whether it is held, and may go out.
 */
public final class Verdicts {
  private final Plan plan;
  private final Map<String, NodeStatus> statuses;
  private final Set<String> held = new HashSet<>();
  private final Set<String> unproven = new HashSet<>();

  /**
   * @param statuses how each step ended, by id
   * @param changed the relations that the run has staged
   */
  public Verdicts(Plan plan, Map<String, NodeStatus> statuses, Set<RelationName> changed) {
    this.plan = plan;
    this.statuses = Map.copyOf(statuses);
    Set<String> tables = new HashSet<>();
    Set<String> written = new HashSet<>();
    for (Step step : plan.steps()) {
      if (step.node() instanceof RelationNode node && changed.contains(node.relation())) {
        written.add(step.id());
      }
      if (!(step.node() instanceof Model model)
          || model.materialization() != Model.Materialization.VIEW) {
        tables.add(step.id());
      }
    }
    for (Step step : plan.steps()) {
      if (step.node() instanceof DataTest test && !status(step.id()).passed()) {
        Set<String> blamed = blamed(test, written, tables);
        unproven.addAll(blamed);
        if (status(step.id()) == NodeStatus.HELD) {
          held.addAll(blamed);
        }
      }
    }
  }

  /**
   * A test of two tables is about the one that it is written under. The other answers for it only
   * when the first is as it was, since publishing the other would then make the test untrue.
   */
  private Set<String> blamed(DataTest test, Set<String> written, Set<String> tables) {
    Optional<String> subject = test.attachedTo();
    if (subject.filter(written::contains).filter(tables::contains).isPresent()) {
      return Set.of(subject.orElseThrow());
    }
    return plan.guarded().getOrDefault(test.id(), Set.of()).stream()
        .filter(id -> written.contains(id) || subject.equals(Optional.of(id)))
        .collect(Collectors.toSet());
  }

  /** A step's status, where one that was built and then failed a test is held. */
  public NodeStatus finalStatus(String id) {
    return status(id).passed() && held.contains(id) ? NodeStatus.HELD : status(id);
  }

  /** How the run ends if it has no trouble publishing. */
  public RunStatus runStatus(Command command) {
    if (statuses.containsValue(NodeStatus.FAILED)) {
      return RunStatus.FAILED;
    }
    if (!statuses.values().stream().allMatch(NodeStatus::passed)) {
      return RunStatus.HELD;
    }
    return command == Command.TEST ? RunStatus.PASSED : RunStatus.PUBLISHED;
  }

  /** The ids of the steps that passed with all of their tests, as did every node above them. */
  public Set<String> passed() {
    Set<String> passed = new HashSet<>(statuses.keySet());
    passed.removeIf(id -> !status(id).passed() || unproven.contains(id));
    List<Step> nodes =
        plan.steps().stream().filter(step -> step.node() instanceof RelationNode).toList();
    int before;
    do {
      before = passed.size();
      nodes.stream()
          .filter(step -> !passed.containsAll(step.after()))
          .forEach(step -> passed.remove(step.id()));
    } while (passed.size() < before);
    return passed;
  }

  private NodeStatus status(String id) {
    return statuses.getOrDefault(id, NodeStatus.SKIPPED);
  }
}
