package dev.weir.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a run will do. {@code weir plan} and the run itself read the same steps.
 *
 * @param guarded for each test's id, the ids of the steps that may not be published unless it
 *     passes
 */
public record Plan(List<Step> steps, Map<String, Set<String>> guarded) {
  public Plan {
    steps = List.copyOf(steps);
    guarded = Map.copyOf(guarded);
  }
}
