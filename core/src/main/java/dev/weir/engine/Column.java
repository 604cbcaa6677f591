package dev.weir.engine;

/**
 * A column of a query or a relation.
 *
 * @param type as DuckDB writes it, such as {@code DECIMAL(12,2)}, whatever the engine. {@link
 *     SqlDialect#type} gives it for a cast.
 */
public record Column(String name, String type) {
  /** Whether their values can be compared as they are. Those of other unlike types are as text. */
  public boolean isComparableWith(Column other) {
    return type.equals(other.type) || (isNumber() && other.isNumber());
  }

  public boolean isNumber() {
    return isNumberType(type);
  }

  public static boolean isNumberType(String type) {
    return type.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\([^)]*\\)");
  }

  /** This column as DuckDB 1.x types it, where a bare {@code null} is an integer. */
  public Column settled() {
    return new Column(name, type.replaceAll("\"NULL\"(?! )", "INTEGER"));
  }
}
