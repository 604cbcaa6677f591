package dev.weir.engine;

/**
 * A column of a query or a relation.
 *
 * @param type as the engine writes it, such as {@code DECIMAL(12,2)}; it is valid in a cast
 */
public record Column(String name, String type) {
  /** This column as DuckDB 1.x types it, where a bare {@code null} is an integer. */
  public Column settled() {
    return new Column(name, type.replaceAll("\"NULL\"(?! )", "INTEGER"));
  }
}
