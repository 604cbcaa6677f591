package dev.weir.plan;

import dev.weir.base.Event;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a request into a plan: the selected nodes, and the tests that guard what they publish. */
public final class Planner {
  private final Manifest manifest;
  private final RunRequest request;
  private final List<Node> selected;
  private final Map<RelationName, String> writers = new TreeMap<>();

  /** Applies the selection, once. The listener hears of criteria that match nothing. */
  public Planner(Manifest manifest, RunRequest request, Event.Listener listener) {
    this.manifest = manifest;
    this.request = request;
    this.selected =
        request.selector().apply(manifest, listener).stream()
            .filter(node -> request.resourceTypes().contains(node.resourceType()))
            .filter(node -> Step.kindOf(node).filter(request.command()::takes).isPresent())
            .toList();
    for (Node node : selected) {
      if (node instanceof RelationNode written) {
        writers.put(written.relation(), node.id());
      }
    }
  }

  /** The relations that the selected nodes build. They do not depend on the state of the lake. */
  public Set<RelationName> writes() {
    return Collections.unmodifiableSet(writers.keySet());
  }

  /** The plan for one state of the lake, whose published views decide on some of the tests. */
  public Plan plan(Relations published) {
    PublishedViews views = new PublishedViews(manifest, published, writes());
    Set<String> ids = new HashSet<>();
    selected.forEach(node -> ids.add(node.id()));
    if (request.has(RunRequest.Option.NO_CHECKS)) {
      ids.retainAll(new HashSet<>(writers.values()));
    } else {
      guardingTests(published, views).forEach(test -> ids.add(test.id()));
    }
    Map<String, Set<String>> guarded = new HashMap<>();
    for (DataTest test : manifest.nodes(DataTest.class)) {
      if (ids.contains(test.id())) {
        guarded.put(test.id(), guardedBy(test, views));
      }
    }
    return new Plan(new StepOrder(manifest, ids, guarded).steps(), guarded);
  }

  private List<DataTest> guardingTests(Relations published, PublishedViews views) {
    Set<String> written = new HashSet<>(writers.values());
    Set<String> waived = waivedTests();
    return Stream.concat(
            Selector.testsOf(manifest, written, IndirectSelection.BUILDABLE).stream(),
            Selector.testsOf(manifest, views.ids(), IndirectSelection.EAGER).stream())
        .filter(test -> !waived.contains(test.id()))
        .filter(
            test ->
                manifest.inputs(test).stream()
                    .map(RelationNode::relation)
                    .allMatch(
                        name -> writers.containsKey(name) || published.find(name).isPresent()))
        .toList();
  }

  /**
   * The tests that {@code --exclude} names for their own sake. One that is left out only along with
   * its model, as a folder's tests are, still guards what that model shows.
   */
  private Set<String> waivedTests() {
    List<String> criteria = request.selector().exclude();
    if (criteria.isEmpty()) {
      return Set.of();
    }
    Set<String> excluded =
        new Selector(criteria, List.of(), IndirectSelection.EMPTY)
            .apply(manifest, event -> {}).stream().map(Node::id).collect(Collectors.toSet());
    return excluded.stream()
        .filter(id -> manifest.node(id) instanceof DataTest)
        .filter(id -> Collections.disjoint(manifest.node(id).parents(), excluded))
        .collect(Collectors.toSet());
  }

  /** The steps that write what a test reads, itself or through a published view. */
  private Set<String> guardedBy(DataTest test, PublishedViews views) {
    Set<String> steps = new TreeSet<>();
    for (RelationNode input : manifest.inputs(test)) {
      Stream.concat(Stream.of(input.relation()), views.writesBehind(input.relation()).stream())
          .map(writers::get)
          .filter(Objects::nonNull)
          .forEach(steps::add);
    }
    return steps;
  }
}
