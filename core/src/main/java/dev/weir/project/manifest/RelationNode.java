package dev.weir.project.manifest;

import dev.weir.base.RelationName;

/** A node that {@code ref()} or {@code source()} can name. */
public sealed interface RelationNode extends Node permits Model, Seed, Snapshot, Source {
  /** Where the node lies in the lake. An ephemeral model has a name too, but nothing is there. */
  default RelationName relation() {
    return definition().address().relation();
  }
}
