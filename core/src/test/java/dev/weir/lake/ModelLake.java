package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** A lake's history in memory: what each line, tag and run should read as. */
final class ModelLake {
  /**
   * One state of a relation, which no other write gives again.
   *
   * @param object the same for as long as it is one Iceberg table or view
   * @param columns empty for a view
   * @param input the relation that it was built from, if any
   */
  record Value(
      int write, int object, List<String> columns, List<String> rows, Set<RelationName> input) {}

  /** A run that changed a line. */
  record Run(String id, Map<RelationName, Value> before, Map<RelationName, Value> after) {
    Set<RelationName> changed() {
      return differences(before, after);
    }
  }

  /** Main or a branch, with the runs since its base. */
  static final class Track {
    Map<RelationName, Value> base;
    Map<RelationName, Value> state;
    final List<Run> runs = new ArrayList<>();

    Track(Map<RelationName, Value> start) {
      base = start;
      state = start;
    }
  }

  final SortedMap<String, Track> lines = new TreeMap<>(Map.of("main", new Track(Map.of())));

  /** By the name of a tag or the id of a run. */
  final SortedMap<String, Map<RelationName, Value>> named = new TreeMap<>();

  Track line(String name) {
    return Objects.requireNonNull(lines.get(name));
  }

  void commit(String line, String run, Map<RelationName, Optional<Value>> changes) {
    Track track = line(line);
    Map<RelationName, Value> after = new TreeMap<>(track.state);
    changes.forEach((name, value) -> after.compute(name, (key, old) -> value.orElse(null)));
    track.runs.add(new Run(run, track.state, after));
    track.state = after;
    named.put(run, after);
  }

  /** What a merge changes on main; empty if it must be refused. */
  Optional<Map<RelationName, Optional<Value>>> merge(String branch) {
    Track side = line(branch);
    Map<RelationName, Value> main = line("main").state;
    Set<RelationName> brought = differences(side.base, side.state);
    brought.retainAll(differences(main, side.state));
    if (!Collections.disjoint(brought, differences(side.base, main))) {
      return Optional.empty();
    }
    Map<RelationName, Optional<Value>> changes = new TreeMap<>();
    brought.forEach(name -> changes.put(name, Optional.ofNullable(side.state.get(name))));
    return Optional.of(changes);
  }

  /** What undoing a run changes. Later runs that have cancelled each other out do not count. */
  Map<RelationName, Optional<Value>> rollback(String line, int index) {
    Track track = line(line);
    Run undone = track.runs.get(index);
    Map<RelationName, Optional<Value>> changes = new TreeMap<>();
    undone.changed().forEach(name -> changes.put(name, valueIn(undone.before(), name)));
    for (Run later : track.runs.subList(index + 1, track.runs.size())) {
      Set<RelationName> touched = later.changed();
      later
          .changed()
          .forEach(
              name ->
                  valueIn(later.after(), name).ifPresent(value -> touched.addAll(value.input())));
      if (!Collections.disjoint(touched, changes.keySet())) {
        later.changed().forEach(name -> changes.putIfAbsent(name, valueIn(later.before(), name)));
      }
      if (changes.keySet().stream()
          .allMatch(
              name ->
                  valueIn(later.after(), name)
                      .equals(
                          undone.changed().contains(name)
                              ? valueIn(undone.after(), name)
                              : changes.get(name)))) {
        changes.keySet().retainAll(undone.changed());
      }
    }
    changes
        .entrySet()
        .removeIf(change -> change.getValue().equals(valueIn(track.state, change.getKey())));
    return changes;
  }

  private static Optional<Value> valueIn(Map<RelationName, Value> state, RelationName name) {
    return Optional.ofNullable(state.get(name));
  }

  private static Set<RelationName> differences(
      Map<RelationName, Value> left, Map<RelationName, Value> right) {
    Set<RelationName> names = new TreeSet<>(left.keySet());
    names.addAll(right.keySet());
    names.removeIf(name -> Objects.equals(left.get(name), right.get(name)));
    return names;
  }
}
