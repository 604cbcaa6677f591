package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A state of the lake with some relations in the place of its own.
 *
 * @param hidden names that it is to be without
 */
record Scene(Relations world, Map<RelationName, Relation> instead, Set<RelationName> hidden)
    implements Relations {
  Scene(Relations world, Map<RelationName, Relation> instead) {
    this(world, instead, Set.of());
  }

  @Override
  public SortedSet<RelationName> names() {
    SortedSet<RelationName> names = new TreeSet<>(world.names());
    names.addAll(instead.keySet());
    names.removeAll(hidden);
    return names;
  }

  @Override
  public Optional<Relation> find(RelationName name) {
    return hidden.contains(name)
        ? Optional.empty()
        : Optional.ofNullable(instead.get(name)).or(() -> world.find(name));
  }
}
