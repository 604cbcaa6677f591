package dev.weir.project.manifest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;

/** The enabled nodes of a project and its packages, and the graph between them. Immutable. */
public final class Manifest {
  private final String projectName;
  private final Map<String, Node> byId = new HashMap<>();
  private final Map<String, List<String>> children = new HashMap<>();
  private final List<Node> ordered;
  private final Inventory inventory;

  /** Every parent must be among the nodes. A cycle is refused with its path. */
  public Manifest(String projectName, Collection<? extends Node> nodes, Inventory inventory) {
    this.projectName = projectName;
    this.inventory = inventory;
    for (Node node : nodes) {
      byId.put(node.id(), node);
      for (String parent : node.parents()) {
        children.computeIfAbsent(parent, id -> new ArrayList<>()).add(node.id());
      }
    }
    this.ordered = sort();
  }

  public String projectName() {
    return projectName;
  }

  /** Every node, each after its parents and otherwise in the order of the ids. */
  public List<Node> nodes() {
    return ordered;
  }

  /** The nodes of one type, in the order of {@link #nodes()}. */
  public <T extends Node> List<T> nodes(Class<T> type) {
    return ordered.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public Node node(String id) {
    return Objects.requireNonNull(byId.get(id), id);
  }

  /** The ids of the nodes that name this one, tests included. */
  public List<String> children(String id) {
    return Collections.unmodifiableList(children.getOrDefault(id, List.of()));
  }

  /** The relations that a node's query reads: its parents, looking through ephemeral models. */
  public List<RelationNode> inputs(Node node) {
    Set<String> reached =
        reach(
            List.of(node.id()),
            Integer.MAX_VALUE,
            id -> id.equals(node.id()) || isEphemeral(id) ? node(id).parents() : List.of());
    return reached.stream()
        .filter(id -> node(id) instanceof RelationNode && !isEphemeral(id))
        .map(id -> (RelationNode) node(id))
        .toList();
  }

  /** The nodes at most {@code depth} steps above any of the given ones. */
  public Set<String> ancestors(Collection<String> ids, int depth) {
    return reach(ids, depth, id -> node(id).parents());
  }

  /** The nodes at most {@code depth} steps below any of the given ones. */
  public Set<String> descendants(Collection<String> ids, int depth) {
    return reach(ids, depth, this::children);
  }

  private boolean isEphemeral(String id) {
    return node(id) instanceof Model model && model.isEphemeral();
  }

  private static Set<String> reach(
      Collection<String> start, int depth, Function<String, List<String>> next) {
    Set<String> reached = new LinkedHashSet<>();
    Deque<String> frontier = new ArrayDeque<>(start);
    for (int step = 0; step < depth && !frontier.isEmpty(); step++) {
      for (int left = frontier.size(); left > 0; left--) {
        for (String neighbour : next.apply(frontier.remove())) {
          if (reached.add(neighbour)) {
            frontier.add(neighbour);
          }
        }
      }
    }
    return reached;
  }

  private List<Node> sort() {
    Map<String, Integer> waiting = new HashMap<>();
    PriorityQueue<String> ready = new PriorityQueue<>();
    for (Node node : byId.values()) {
      if (node.parents().isEmpty()) {
        ready.add(node.id());
      } else {
        waiting.put(node.id(), node.parents().size());
      }
    }
    List<Node> sorted = new ArrayList<>();
    while (!ready.isEmpty()) {
      String id = ready.remove();
      sorted.add(node(id));
      for (String child : children(id)) {
        if (waiting.computeIfPresent(child, (key, left) -> left == 1 ? null : left - 1) == null) {
          ready.add(child);
        }
      }
    }
    if (!waiting.isEmpty()) {
      throw cycle(waiting.keySet()).toException();
    }
    return List.copyOf(sorted);
  }

  /** Each stuck node has a stuck parent, so a walk upwards must come back to itself. */
  private Problem cycle(Set<String> stuck) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    String id = Collections.min(stuck);
    while (positions.putIfAbsent(id, positions.size()) == null) {
      id = node(id).parents().stream().filter(stuck::contains).findFirst().orElseThrow();
    }
    List<String> walked = List.copyOf(positions.keySet());
    List<String> names = new ArrayList<>();
    walked.subList(walked.indexOf(id), walked.size()).forEach(each -> names.add(node(each).name()));
    names.add(node(id).name());
    return Problem.of(
            ErrorCode.DEPENDENCY_CYCLE,
            "These models read each other in a cycle: %s.",
            String.join(" -> ", names))
        .at(node(id).location())
        .withHint("Remove one of these ref() calls.");
  }

  /** The hooks of a run in their order: those of packages by name, and then the project's. */
  public List<Operation> operations(Operation.Moment moment) {
    return nodes(Operation.class).stream()
        .filter(hook -> hook.moment() == moment)
        .sorted(
            Comparator.comparing(
                    (Operation hook) -> hook.definition().packageName().equals(projectName))
                .thenComparing(hook -> hook.definition().packageName())
                .thenComparing(Operation::index))
        .toList();
  }

  public Optional<Node> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  public Inventory inventory() {
    return inventory;
  }

  /** A node's group. A generic test is in that of the node that it stands under. */
  public Optional<String> groupOf(Node node) {
    Optional<String> own = node.config().find("group").map(Yaml::text);
    if (own.isEmpty() && node instanceof DataTest test) {
      return test.generic().flatMap(use -> find(use.attachedTo())).flatMap(this::groupOf);
    }
    return own;
  }

  /** By id, the macros of all packages and the built-in ones in use. Each call reads them all. */
  public SortedMap<String, Inventory.MacroSource> macros() {
    Set<String> used = new HashSet<>();
    ordered.forEach(node -> used.addAll(node.macros()));
    return inventory.macros().apply(used);
  }
}
