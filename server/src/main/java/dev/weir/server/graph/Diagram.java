package dev.weir.server.graph;

import java.util.List;

/**
 * Boxes and arrows, few enough to be laid out at once and to be read.
 *
 * @param note what has been left out; empty if nothing has
 */
public record Diagram(List<Box> boxes, List<Arrow> arrows, String note) {

  /** What a box stands for. */
  public enum Shape {
    TABLE,
    /** The table that the diagram is about. */
    FOCUS,
    /** Several tables. */
    GROUP,
    /** Something that is no table of the catalog, such as a delivery. */
    OUTSIDE
  }

  /**
   * One box.
   *
   * @param key that of a table or a group; empty for anything else
   * @param state a word such as {@code held}; empty if it has none
   */
  public record Box(Shape shape, String key, String label, String detail, String state) {}

  /**
   * An arrow between two places in the list of boxes.
   *
   * @param idle whether no rows went along it
   */
  public record Arrow(int from, int to, String label, boolean idle) {}
}
