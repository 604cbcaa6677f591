package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.Spelling;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers warnings from several threads, to give each once and in a fixed order. */
final class Warnings {
  private final Map<String, Problem> problems = new ConcurrentSkipListMap<>();
  private final Set<String> checked = ConcurrentHashMap.newKeySet();

  /** The warnings of each key that looks misspelt. */
  private final Map<String, List<Problem>> suspects = new ConcurrentHashMap<>();

  void add(Problem problem) {
    problems.put(problem.text(), problem);
  }

  /** dbt lets a project add keys of its own, so only one that is near a valid key is suspect. */
  void checkKeys(Collection<Yaml> entries, Set<String> valid) {
    for (Yaml entry : entries) {
      String key = entry.key();
      if (!valid.contains(key)
          && !Keys.OTHER_ADAPTERS.contains(key)
          && checked.add(entry.location() + key)) {
        Spelling.nearest(key, valid)
            .ifPresent(
                nearest ->
                    suspects
                        .computeIfAbsent(
                            key, unknown -> Collections.synchronizedList(new ArrayList<>()))
                        .add(
                            Problem.of(ErrorCode.UNKNOWN_KEY, "The key '%s' has no effect.", key)
                                .at(entry.location())
                                .suggesting(key, Set.of(nearest))));
      }
    }
  }

  /** Clears the keys that any of the templates reads from a config. */
  void excuseKeysReadBy(Supplier<Stream<String>> templates) {
    suspects
        .keySet()
        .removeIf(
            key -> {
              Pattern read =
                  Pattern.compile(
                      "config(\\.|(\\.\\w+\\(|\\[)\\s*['\"])" + Pattern.quote(key) + "\\b");
              return templates
                  .get()
                  .anyMatch(text -> text.contains(key) && read.matcher(text).find());
            });
  }

  void report(Event.Listener listener) {
    suspects.values().forEach(each -> each.forEach(this::add));
    problems.values().forEach(problem -> listener.on(new Event.Warning(problem)));
  }
}
