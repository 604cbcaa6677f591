package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds one version of each package that a project needs, directly or through another package. */
record Resolver(Fetcher fetcher, Event.Listener listener) {
  private static final int MOST_ROUNDS = 100;

  /**
   * Each round asks what the project and the last round's choices need, so the needs of a version
   * that has been given up bind nobody, and a clash counts only if it outlasts the other choices.
   */
  List<Pinned> resolve(List<Wanted> listed) {
    Map<String, Pinned> chosen = Map.of();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Map<String, List<Wanted>> asked = asked(listed, chosen);
      Map<String, Pinned> next = new LinkedHashMap<>();
      List<WeirException> clashes = new ArrayList<>();
      for (Map.Entry<String, List<Wanted>> entry : asked.entrySet()) {
        Pinned earlier = chosen.get(entry.getKey());
        try {
          next.put(entry.getKey(), fetcher.pin(entry.getValue()));
        } catch (WeirException clash) {
          if (entry.getValue().size() == 1) {
            throw clash;
          }
          clashes.add(clash);
          next.compute(entry.getKey(), (key, absent) -> earlier);
        }
      }
      if (entries(next).equals(entries(chosen))) {
        if (!clashes.isEmpty()) {
          throw clashes.get(0);
        }
        asked.values().stream()
            .flatMap(List::stream)
            .flatMap(wanted -> fetcher.warning(wanted).stream())
            .forEach(problem -> listener.on(new Event.Warning(problem)));
        return List.copyOf(next.values());
      }
      chosen = next;
    }
    throw Problem.of(
            ErrorCode.DEPENDENCY_CYCLE, "The packages' versions keep ruling each other out.")
        .withHint("Give exact versions of the packages that depend on each other.")
        .toException();
  }

  private Map<String, List<Wanted>> asked(List<Wanted> listed, Map<String, Pinned> chosen) {
    Map<String, List<Wanted>> asked = new LinkedHashMap<>();
    Deque<Wanted> pending = new ArrayDeque<>(listed);
    while (!pending.isEmpty()) {
      Wanted wanted = pending.remove();
      String identity = fetcher.identity(wanted);
      Pinned pinned = chosen.get(identity);
      if (pinned != null && !asked.containsKey(identity)) {
        pending.addAll(pinned.needs());
      }
      asked.computeIfAbsent(identity, key -> new ArrayList<>()).add(wanted);
    }
    return asked;
  }

  private static Set<Map<String, String>> entries(Map<String, Pinned> packages) {
    return packages.values().stream().map(Pinned::entry).collect(Collectors.toSet());
  }
}
