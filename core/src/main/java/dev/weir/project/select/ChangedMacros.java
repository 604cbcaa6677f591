package dev.weir.project.select;

import dev.weir.project.manifest.Inventory;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the macros whose meaning differs between two states of a project. */
final class ChangedMacros {
  private ChangedMacros() {}

  /**
   * The ids of those that were added, removed or edited, and of all that call them in either state.
   * Built-in macros pass a change on, and are never one: dbt's and Weir's have other texts.
   */
  static Set<String> between(Yaml before, Map<String, Inventory.MacroSource> now) {
    Map<String, List<String>> callers = new HashMap<>();
    Deque<String> waiting = new ArrayDeque<>();
    now.forEach(
        (id, macro) -> {
          macro
              .calls()
              .forEach(called -> callers.computeIfAbsent(called, key -> new ArrayList<>()).add(id));
          String earlier = before.get(id).find("macro_sql").map(Yaml::text).orElse("");
          if (!isBuiltIn(id) && !trimmed(earlier).equals(trimmed(macro.text()))) {
            waiting.add(id);
          }
        });
    before
        .entries()
        .forEach(
            (id, macro) -> {
              macro
                  .get("depends_on")
                  .get("macros")
                  .texts()
                  .forEach(
                      called -> callers.computeIfAbsent(called, key -> new ArrayList<>()).add(id));
              if (!isBuiltIn(id) && !now.containsKey(id)) {
                waiting.add(id);
              }
            });
    Set<String> changed = new HashSet<>();
    while (!waiting.isEmpty()) {
      String id = waiting.remove();
      if (changed.add(id)) {
        waiting.addAll(callers.getOrDefault(id, List.of()));
      }
    }
    return changed;
  }

  private static boolean isBuiltIn(String id) {
    return id.startsWith("macro.dbt.") || id.startsWith("macro.dbt_duckdb.");
  }

  private static String trimmed(String text) {
    return text.replace("\r\n", "\n").strip();
  }
}
