package dev.weir.engine;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a query depends on.
 *
 * @param relations the lake's tables and views that it reads, and all that those views read in
 *     turn. Of SQL that cannot be analysed, every relation that it may mention.
 * @param repeatable whether its rows depend on those relations alone, and not on the clock, chance,
 *     files or anything else that Weir does not track
 */
public record QueryFacts(SortedSet<RelationName> relations, boolean repeatable) {
  public QueryFacts {
    relations = Collections.unmodifiableSortedSet(new TreeSet<>(relations));
  }
}
