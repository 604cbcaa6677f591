package dev.weir.load.typing;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.BiConsumer;

/** Fills the nulls of typed rows with their columns' defaults. */
public final class Defaults {
  private Defaults() {}

  /**
   * @param defaults by column, under its stored name
   * @param deletion a condition for the rows that only delete their key, and are left as they are
   * @param counts told how many nulls of each column were filled
   */
  public static TypedRows fill(
      Session session,
      TypedRows rows,
      SortedMap<String, Setting> defaults,
      String deletion,
      BiConsumer<String, Long> counts) {
    if (defaults.isEmpty()) {
      return rows;
    }
    List<Column> columns = new ArrayList<>(rows.columns());
    LoadDialect sql = session.loadDialect();
    Map<String, String> values = new HashMap<>();
    defaults.forEach(
        (name, setting) -> {
          int index = rows.names().indexOf(name);
          String type =
              rows.untyped().contains(name) ? typeOf(setting.text()) : columns.get(index).type();
          columns.set(index, new Column(name, type));
          String column = sql.identifier(name);
          values.put(
              name,
              "coalesce(%s, case when not %s then %s end)"
                  .formatted(
                      sql.common().cast(column, type), deletion, value(session, setting, type)));
          long filled =
              session.number(
                  "select count(*) from (%s) where %s is null and not %s"
                      .formatted(rows.readable(), column, deletion));
          if (filled > 0) {
            counts.accept(name, filled);
          }
        });
    return new TypedRows(
        sql,
        "select %s from (%s)".formatted(sql.replacing(values), rows.query()),
        columns,
        rows.untyped(),
        rows.texts());
  }

  /** The type of a column that has had no value but its default. */
  private static String typeOf(String text) {
    if (text.matches("-?(0|[1-9]\\d{0,14})(\\.\\d{1,6})?")) {
      return text.contains(".") ? "DOUBLE" : "BIGINT";
    }
    if (text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return "DATE";
    }
    return text.matches("(?i)true|false") ? "BOOLEAN" : RawTable.TEXT;
  }

  private static String value(Session session, Setting setting, String type) {
    LoadDialect sql = session.loadDialect();
    String value =
        new ExactCast(sql, new Target(type, Target.Origin.DECLARED), sql.literal(setting.text()))
            .value();
    if (session.number("select count(" + value + ")") == 0) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The default '%s' does not fit the column '%s', which is %s.",
              setting.text(),
              setting.key(),
              type)
          .at(setting.location())
          .withHint(
              "Write a plain value, such as 0, unknown or 2026-01-31, or declare another type.")
          .toException();
    }
    return value;
  }
}
