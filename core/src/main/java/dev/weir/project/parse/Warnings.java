package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.Spelling;
import dev.weir.project.yaml.Yaml;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Gathers warnings from several threads, to give each once and in a fixed order. */
final class Warnings {
  private final Map<String, Problem> problems = new ConcurrentSkipListMap<>();
  private final Set<String> checked = ConcurrentHashMap.newKeySet();

  void add(Problem problem) {
    problems.put(problem.text(), problem);
  }

  /** dbt lets a project add keys of its own, so only one that is near a valid key is suspect. */
  void checkKeys(Collection<Yaml> entries, Set<String> valid) {
    for (Yaml entry : entries) {
      if (!valid.contains(entry.key()) && checked.add(entry.location() + entry.key())) {
        Spelling.nearest(entry.key(), valid)
            .ifPresent(
                nearest ->
                    add(
                        Problem.of(
                                ErrorCode.UNKNOWN_KEY, "The key '%s' has no effect.", entry.key())
                            .at(entry.location())
                            .suggesting(entry.key(), Set.of(nearest))));
      }
    }
  }

  void report(Event.Listener listener) {
    problems.values().forEach(problem -> listener.on(new Event.Warning(problem)));
  }
}
