package dev.weir.project.select;

/** Which tests come along with the nodes that they read. */
public enum IndirectSelection {
  /** Each test with a selected parent. This is dbt's default. */
  EAGER,
  /** Of those, each whose other parents are sources or lie above a selected node. */
  BUILDABLE,
  /** Of those, each whose parents are all selected. */
  CAUTIOUS,
  /** None. */
  EMPTY
}
