package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.warehouse.NewFiles;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a stage has made of one name.
 *
 * @param state null if the relation is dropped
 * @param files what was written for it and is not yet known to be durable
 * @param tied names that a rename has bound to this one, which are published together or not at all
 */
record Change(@Nullable RelationState state, List<NewFiles> files, Set<RelationName> tied) {
  Change {
    files = List.copyOf(files);
    tied = Set.copyOf(tied);
  }

  static List<NewFiles> filesOf(Collection<Change> changes) {
    return changes.stream().flatMap(change -> change.files().stream()).toList();
  }
}
