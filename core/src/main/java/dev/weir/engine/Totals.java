package dev.weir.engine;

import java.util.List;

/**
 * How a query of sums and counts has changed: its results over the added and over the removed rows
 * of its input alone.
 *
 * @param roles of each of its columns
 */
public record Totals(List<Role> roles, String added, String removed) {
  /** What a column of such a query holds. */
  public enum Role {
    /** A value of the group. Together, these tell the groups apart. */
    KEY,
    /** How many rows the group has. */
    SIZE,
    /** How many of them meet some condition. */
    COUNT,
    /** An exact sum, which is null if it has no value to add. */
    SUM
  }

  public Totals {
    roles = List.copyOf(roles);
  }
}
