package dev.weir.ops.forget;

import dev.weir.base.Cancellation;
import dev.weir.lake.erasure.Erasure;
import java.util.Set;

/**
 * What the parts of one attempt at an erasure share.
 *
 * @param bench the one on which rows are worked on
 */
record Job(
    Erasure erasure,
    People people,
    Inventory inventory,
    Recipes recipes,
    Scope scope,
    Bench bench,
    Cancellation cancellation) {
  /** The same job, on the engine that mends a version. */
  Job on(Version version) {
    return new Job(
        erasure, people, inventory, recipes, scope, recipes.benchOf(version), cancellation);
  }

  PeopleSql peopleSql() {
    return bench.recognising(people);
  }

  /** Whether the value itself goes, as it does not if only other fields are blanked. */
  boolean hidesValue() {
    Set<String> blanked = Roles.names();
    blanked.addAll(erasure.columns());
    return erasure.removesRows()
        || erasure.keys().stream().anyMatch(key -> blanked.contains(key.column()));
  }
}
