package dev.weir.project.manifest;

import java.util.List;

/** A node whose template compiles to a query. */
public sealed interface SqlNode extends Node permits Model, DataTest, Analysis {
  Code code();

  @Override
  default List<String> parents() {
    return code().parents();
  }
}
