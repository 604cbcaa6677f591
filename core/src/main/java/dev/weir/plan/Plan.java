package dev.weir.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a run will do. {@code weir plan} and the run itself read the same steps.
 *
 * @param opening the hooks of {@code on-run-start}, in order
 * @param closing the hooks of {@code on-run-end}, in order
 * @param guarded for each test's id, the ids of the steps that may not be published unless it
 *     passes
 */
public record Plan(
    List<Step> opening, List<Step> steps, List<Step> closing, Map<String, Set<String>> guarded) {
  public Plan {
    opening = List.copyOf(opening);
    steps = List.copyOf(steps);
    closing = List.copyOf(closing);
    guarded = Map.copyOf(guarded);
  }

  public int size() {
    return opening.size() + steps.size() + closing.size();
  }
}
