package dev.weir.project.manifest;

import java.util.List;

/** A node whose template compiles to a query. */
public sealed interface SqlNode extends Node
    permits Model, Snapshot, DataTest, Analysis, Operation {
  Code code();

  @Override
  default List<String> parents() {
    return code().parents();
  }

  @Override
  default List<String> macros() {
    return code().macros();
  }
}
