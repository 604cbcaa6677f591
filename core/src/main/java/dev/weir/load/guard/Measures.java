package dev.weir.load.guard;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.load.guard.ColumnSummary.Kind;
import java.util.List;

/** The SQL for what the guards measure in the columns of some rows. */
record Measures(LoadDialect sql, List<Column> columns) {
  String name(String column) {
    return sql.identifier(column);
  }

  String text(String column) {
    return sql.printed(name(column), typeOf(column));
  }

  /** A value as the history keeps it. */
  String remembered(String column) {
    return "left(" + text(column) + ", " + ColumnSummary.LONGEST_VALUE + ")";
  }

  /** The logarithm of a column's absolute value, or null if it has none. */
  String size(String column) {
    return "ln(" + magnitude(column) + ")";
  }

  String magnitude(String column) {
    return "case when %1$s > 0 and %1$s < cast('inf' as double) then %1$s end"
        .formatted("abs(" + name(column) + "::double)");
  }

  /** A number or a time, as a number that can be compared with that of another column. */
  String position(String column) {
    String type = typeOf(column);
    return Kind.of(type) == Kind.TIME
        ? sql.milliseconds(name(column), type)
        : name(column) + "::double";
  }

  /** A text's pattern. Words run together, so that names and prose have few. */
  String shape(String text) {
    String shape = sql.replaceAll("left(" + text + ", 80)", "^[0-9a-fA-F-]{16,}\\z", "hex");
    shape = sql.replaceAll(shape, "[0-9]+", "9");
    // Each class of letters in a pattern takes milliseconds to compile.
    shape = sql.replaceAll(shape, "(?:\\p{Lu}[\\pL\\pM ]*)?\\p{Ll}[\\pL\\pM ]*|\\p{Lo}+", "a");
    return "left(" + sql.replaceAll(shape, "\\p{Lu}[\\p{Lu} ]*", "A") + ", 16)";
  }

  private String typeOf(String column) {
    return columns.stream()
        .filter(each -> each.name().equals(column))
        .findFirst()
        .orElseThrow()
        .type();
  }
}
