package dev.weir.engine;

/**
 * How a query's rows differ from those that it gave earlier. The earlier rows, less the removed and
 * with the added, are the present ones. A row that was only written again may be among both.
 *
 * @param added a query of present rows
 * @param removed a query of earlier rows
 */
public record RowChanges(String added, String removed, Extent extent) {
  /** How much of the rows the two queries cover. */
  public enum Extent {
    /** Nothing that the query reads has changed, and neither gives a row. */
    NONE,
    /** Rows that lie where they lay are left out. */
    PART,
    /** They give all present and all earlier rows. */
    WHOLE
  }
}
