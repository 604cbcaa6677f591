package dev.weir.plan;

import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.UnitTest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Works out what each step waits for. As in dbt, a node waits for its nearest planned ancestors,
 * and for each test whose parents all lie above it, so that a failed test skips what is below.
 */
final class StepOrder {
  private final Manifest manifest;
  private final Set<String> planned;
  private final Map<String, Set<String>> guarded;

  /** For each node, the steps that a node reading it must wait for. */
  private final Map<String, Set<String>> gates = new HashMap<>();

  /** For each node, the nearest planned node at or above it on each path. */
  private final Map<String, Set<String>> builders = new HashMap<>();

  /** For each node, the planned tests of several parents that it is the first to lie below. */
  private final Map<String, List<String>> jointTests = new HashMap<>();

  StepOrder(Manifest manifest, Set<String> planned, Map<String, Set<String>> guarded) {
    this.manifest = manifest;
    this.planned = planned;
    this.guarded = guarded;
  }

  List<Step> steps() {
    List<DataTest> joint =
        manifest.nodes(DataTest.class).stream()
            .filter(test -> planned.contains(test.id()) && test.parents().size() > 1)
            .toList();
    if (!joint.isEmpty()) {
      Descendants graph = new Descendants(manifest);
      joint.forEach(test -> placeJointTest(test, graph));
    }
    List<Step> steps = new ArrayList<>();
    for (Node node : manifest.nodes()) {
      Set<String> after = before(node);
      if (planned.contains(node.id())) {
        steps.add(new Step(node, Step.kindOf(node).orElseThrow(), List.copyOf(after)));
      }
    }
    return steps;
  }

  private Set<String> before(Node node) {
    if (node instanceof UnitTest test) {
      return beforeUnitTests(manifest.node(test.model()));
    }
    return node instanceof DataTest test ? beforeTest(test) : beforeBuild(node);
  }

  /** A unit test takes its column types from the model's inputs, and runs before the model. */
  private Set<String> beforeUnitTests(Node model) {
    return union(builders, model.parents());
  }

  /** A test does not wait for other tests of its parents, so that all of them are reported. */
  private Set<String> beforeTest(DataTest test) {
    Set<String> after = union(builders, test.parents());
    after.addAll(guarded.getOrDefault(test.id(), Set.of()));
    return after;
  }

  private Set<String> beforeBuild(Node node) {
    String id = node.id();
    Set<String> after = union(gates, node.parents());
    after.addAll(jointTests.getOrDefault(id, List.of()));
    manifest.children(id).stream()
        .filter(child -> planned.contains(child) && manifest.node(child) instanceof UnitTest)
        .forEach(after::add);
    boolean isPlanned = planned.contains(id);
    Set<String> gate = new TreeSet<>(isPlanned ? Set.of(id) : after);
    for (String child : manifest.children(id)) {
      if (planned.contains(child)
          && manifest.node(child) instanceof DataTest test
          && test.parents().size() == 1
          && waitsOnlyForAncestors(test)) {
        gate.add(child);
      }
    }
    gates.put(id, gate);
    builders.put(id, isPlanned ? Set.of(id) : union(builders, node.parents()));
    return after;
  }

  private void placeJointTest(DataTest test, Descendants graph) {
    if (!waitsOnlyForAncestors(test)) {
      return;
    }
    for (String id : graph.firstBelowAll(test.parents())) {
      jointTests.computeIfAbsent(id, key -> new ArrayList<>()).add(test.id());
    }
  }

  /**
   * A published view may read a table that the project now builds from it. Its test waits for that
   * table, so the table cannot also wait for the test.
   */
  private boolean waitsOnlyForAncestors(DataTest test) {
    Set<String> awaited = guarded.getOrDefault(test.id(), Set.of());
    return test.parents().containsAll(awaited)
        || manifest.ancestors(List.of(test.id()), Integer.MAX_VALUE).containsAll(awaited);
  }

  private static Set<String> union(Map<String, Set<String>> sets, List<String> ids) {
    Set<String> all = new TreeSet<>();
    ids.forEach(id -> all.addAll(sets.getOrDefault(id, Set.of())));
    return all;
  }
}
