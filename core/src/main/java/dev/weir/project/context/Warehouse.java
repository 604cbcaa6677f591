package dev.weir.project.context;

import dev.weir.base.RelationName;

/** What a template may ask about the lake while it is compiled. */
public interface Warehouse {
  /** Whether a table, and not a view, has this name in the run's view of the lake. */
  boolean hasTable(RelationName name);
}
