package dev.weir.load.guard;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.ColumnNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The column that says when each row happened: the load's event time, else its time partition.
 *
 * @param pattern what a text must look like to count as a time
 */
record TimeColumn(LoadDialect sql, String name, String type, Kind kind, String pattern) {
  private static final long HOUR = 3_600_000;

  static Optional<TimeColumn> of(LoadDialect sql, LoadDefinition load, List<Column> columns) {
    Setting eventTime = load.eventTime();
    if (eventTime != null) {
      return named(sql, eventTime.name(), columns, "^\\d{4}");
    }
    return load.partitionBy().stream()
        .map(
            term ->
                term.text()
                    .strip()
                    .replaceFirst("(?i)^(?:year|month|day|hour)s?\\s*\\((.*)\\)$", "$1"))
        .flatMap(
            name -> named(sql, Sql.unquoted(name.strip()), columns, "^(19|20)\\d\\d-").stream())
        .filter(column -> column.kind == Kind.TIME || column.kind == Kind.TEXT)
        .min(Comparator.comparing(column -> column.kind != Kind.TIME));
  }

  private static Optional<TimeColumn> named(
      LoadDialect sql, String name, List<Column> columns, String pattern) {
    return ColumnNames.findColumn(name, columns)
        .map(
            column ->
                new TimeColumn(sql, column.name(), column.type(), Kind.of(column.type()), pattern));
  }

  /** An expression that is cheap for each row, and keeps all that {@link #hour} needs. */
  String key() {
    String value = sql.identifier(name);
    return switch (kind) {
      case TIME -> isDate() ? value : ofTime(value);
      case WHOLE ->
          "case when %1$s >= 1e11 then %2$s * 3600 when %1$s >= 1e8 then %3$s * 3600 else %1$s end"
              .formatted(value, sql.quotient(value, HOUR), sql.quotient(value, 3600));
      case TEXT, FRACTION, OTHER -> "left(" + sql.printed(value, type) + ", 10)";
    };
  }

  /** The hours from 1970 to a key's time, or null if it is none. */
  String hour(String key) {
    String hour =
        switch (kind) {
          case TIME -> isDate() ? ofTime(key) : key;
          case WHOLE ->
              "case when %1$s >= 1e8 then %2$s else %3$s end"
                  .formatted(key, sql.quotient(key, 3600), ofText(sql.printed(key, type)));
          case TEXT, FRACTION, OTHER -> ofText(key);
        };
    // From the year 1000 to 9998: what lies outside stands for "never" or "always".
    return "case when %1$s between -8502840 and 70380000 then %1$s end".formatted("(" + hour + ")");
  }

  private boolean isDate() {
    return type.equals("DATE");
  }

  private String ofTime(String time) {
    return sql.quotient(sql.milliseconds(time, type), HOUR);
  }

  private String ofText(String text) {
    String year = "left(" + text + ", 4) || '-' || ";
    String quarter =
        sql.printed(sql.parsed("right(" + text + ", 1)", "INTEGER") + " * 3 - 2", "INTEGER");
    String lastTwo = "right(" + text + ", 2)";
    String time =
        String.join(
            " ",
            "case when not " + sql.matches(text, pattern) + " then null",
            when(text, ".{4}", text, "%Y"),
            when(text, "\\d{4}\\D?[Qq][1-4]", year + quarter, "%Y-%m"),
            when(text, "\\d{4}\\D?[Ww]\\d\\d", year + lastTwo + " || '-1'", "%G-%V-%u"),
            when(text, "\\d{4}\\D?\\d\\d", year + lastTwo, "%Y-%m"),
            "else "
                + sql.parsedTime(text, List.of("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y-%m"))
                + " end");
    return sql.quotient(sql.milliseconds(time, SqlDialect.TIMESTAMP), HOUR);
  }

  private String when(String text, String form, String spelt, String format) {
    return "when "
        + sql.matchesWhole(text, form)
        + " then "
        + sql.parsedTime(spelt, List.of(format));
  }
}
