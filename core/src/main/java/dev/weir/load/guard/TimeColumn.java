package dev.weir.load.guard;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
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
record TimeColumn(String name, Kind kind, String pattern) {
  static Optional<TimeColumn> of(LoadDefinition load, List<Column> columns) {
    Setting eventTime = load.eventTime();
    if (eventTime != null) {
      return named(eventTime.name(), columns, "^\\d{4}");
    }
    return load.partitionBy().stream()
        .map(
            term ->
                term.text()
                    .strip()
                    .replaceFirst("(?i)^(?:year|month|day|hour)s?\\s*\\((.*)\\)$", "$1"))
        .flatMap(name -> named(Sql.unquoted(name.strip()), columns, "^(19|20)\\d\\d-").stream())
        .filter(column -> column.kind == Kind.TIME || column.kind == Kind.TEXT)
        .min(Comparator.comparing(column -> column.kind != Kind.TIME));
  }

  private static Optional<TimeColumn> named(String name, List<Column> columns, String pattern) {
    return ColumnNames.findColumn(name, columns)
        .map(column -> new TimeColumn(column.name(), Kind.of(column.type()), pattern));
  }

  /** An expression that is cheap for each row, and keeps all that {@link #hour} needs. */
  String key() {
    String value = Sql.identifier(name);
    return switch (kind) {
      case TIME -> "epoch_ms(" + value + ") // 3600000";
      case WHOLE ->
          "case when %1$s >= 1e11 then %1$s // 3600000 * 3600 when %1$s >= 1e8 then %1$s // 3600 * 3600 else %1$s end"
              .formatted(value);
      case TEXT, FRACTION, OTHER -> "left(" + value + "::varchar, 10)";
    };
  }

  /** The hours from 1970 to a key's time, or null if it is none. */
  String hour(String key) {
    String hour =
        switch (kind) {
          case TIME -> key;
          case WHOLE ->
              "case when %1$s >= 1e8 then %1$s // 3600 else %2$s end"
                  .formatted(key, ofText("(" + key + ")::varchar"));
          case TEXT, FRACTION, OTHER -> ofText(key);
        };
    // From the year 1000 to 9998: what lies outside stands for "never" or "always".
    return "case when %1$s between -8502840 and 70380000 then %1$s end".formatted("(" + hour + ")");
  }

  private String ofText(String text) {
    return """
        epoch_ms(case
          when not regexp_matches(@, %s) then null
          when length(@) = 4 then try_strptime(@, '%%Y')
          when regexp_full_match(@, '\\d{4}\\D?[Qq][1-4]')
            then try_strptime(left(@, 4), '%%Y') + to_months(try_cast(right(@, 1) as integer) * 3 - 3)
          when regexp_full_match(@, '\\d{4}\\D?[Ww]\\d\\d')
            then try_strptime(left(@, 4) || '-' || right(@, 2) || '-1', '%%G-%%V-%%u')
          when regexp_full_match(@, '\\d{4}\\D?\\d\\d')
            then try_strptime(left(@, 4) || '-' || right(@, 2), '%%Y-%%m')
          else try_strptime(@, ['%%Y-%%m-%%d', '%%Y/%%m/%%d', '%%Y%%m%%d', '%%Y-%%m']) end) // 3600000"""
        .formatted(Sql.literal(pattern))
        .replace("@", text);
  }
}
