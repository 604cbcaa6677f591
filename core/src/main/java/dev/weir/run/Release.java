package dev.weir.run;

import dev.weir.base.RelationName;
import dev.weir.plan.Plan;
import dev.weir.plan.Step;
import dev.weir.project.manifest.RelationNode;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The part of an attempt's work that goes out.
 *
 * @param steps the ids of the steps that it holds
 * @param read what must not have moved: the inputs of those steps and of their tests
 */
record Release(Set<String> steps, Set<RelationName> written, Set<RelationName> read) {
  static final Release NOTHING = new Release(Set.of(), Set.of(), Set.of());

  /**
   * The work of the steps that passed. A table that hooks of both those and other steps wrote to
   * cannot be parted, so it stays back; if it is a passed node's own, everything does.
   */
  static Release of(Plan plan, Map<String, StepOutcome> outcomes, Set<String> passed) {
    Set<RelationName> written = new HashSet<>();
    Set<RelationName> withheld = new HashSet<>();
    Set<RelationName> read = new HashSet<>();
    outcomes.forEach(
        (id, outcome) -> {
          (passed.contains(id) ? written : withheld).addAll(outcome.wrote());
          if (passed.contains(id)) {
            read.addAll(outcome.read());
          }
        });
    for (Step step : plan.steps()) {
      if (step.node() instanceof RelationNode node
          && passed.contains(step.id())
          && withheld.contains(node.relation())) {
        return NOTHING;
      }
    }
    written.removeAll(withheld);
    return new Release(passed, written, read);
  }
}
