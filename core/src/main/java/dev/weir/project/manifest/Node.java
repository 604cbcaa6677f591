package dev.weir.project.manifest;

import dev.weir.base.Location;
import java.util.List;

/** One vertex of a project's graph. */
public sealed interface Node permits RelationNode, SqlNode, UnitTest, Declaration {
  Definition definition();

  ResourceType resourceType();

  /** dbt's unique id, such as {@code model.shop.orders}. */
  default String id() {
    return definition().id();
  }

  /** The name that a run shows. For a source it is {@code <source>.<table>}. */
  default String name() {
    return definition().name();
  }

  default Location location() {
    return definition().origin().location();
  }

  default Config config() {
    return definition().config();
  }

  /** The ids of the nodes that this one names, ephemeral models included. */
  default List<String> parents() {
    return List.of();
  }

  /** The ids of the macros that this node or its hooks call themselves. */
  default List<String> macros() {
    return List.of();
  }
}
