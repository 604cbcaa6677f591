package dev.weir.model;

import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.project.context.Warehouse;

/** Answers a template's questions from one state of the lake. */
public record LakeWarehouse(Relations relations) implements Warehouse {
  @Override
  public boolean hasTable(RelationName name) {
    return relations.findTable(name).isPresent();
  }
}
