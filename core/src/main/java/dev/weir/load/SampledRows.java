package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.SqlDialect;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.loads.Sample;
import dev.weir.project.loads.Setting;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Counts the rows that a sample leaves out as filtered. They have had their part in deciding the
 * types, so a sample has the columns that the whole would have.
 */
record SampledRows(Bay bay, TypedRows rows) {
  private static final long MILLION = 1_000_000;

  /**
   * @param key by their stored names; a share keeps every version of a key, or none
   */
  TypedRows of(Sample sample, List<String> key) {
    SqlDialect sql = rows.sql().common();
    String kept;
    if (sample instanceof Sample.Share share) {
      String hash = sql.hash(rows.comparable(key.isEmpty() ? rows.names() : key));
      kept = "abs(%s %% %d) < %d".formatted(hash, MILLION, share.millionths());
    } else if (sample instanceof Sample.Rows first) {
      String last =
          "select coalesce(max(%1$s), -1) from (select %1$s from (%2$s) where not %3$s order by 1 limit %4$d)"
              .formatted(RawTable.ROW, rows.query(), TypedRows.FILTERED, first.count());
      kept = RawTable.ROW + " <= " + bay.context().session().number(last);
    } else if (sample instanceof Sample.Window window) {
      kept = within(window, sql);
    } else {
      return rows;
    }
    return rows.withValues(
        Map.of(
            TypedRows.FILTERED,
            "(%s or not coalesce(%s, false))".formatted(TypedRows.FILTERED, kept)));
  }

  private String within(Sample.Window window, SqlDialect sql) {
    Setting setting = Objects.requireNonNull(bay.load().eventTime());
    String name = bay.columns().resolve(setting.name(), setting);
    String column = sql.identifier(name);
    String type = rows.typeOf(name);
    if (type.equals(RawTable.TEXT)) {
      // As for a batch, text such as 2026-03 stands for the start of its month.
      String padded =
          "case when length(%1$s) = 7 then %1$s || '-01' else %1$s end".formatted(column);
      column = rows.sql().parsed(padded, SqlDialect.INSTANT);
      type = SqlDialect.INSTANT;
    } else if (!Target.inferred(type).isDateOrTimestamp()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The event time '%s' is a number, which no window of time can sample.",
              name)
          .at(setting.location())
          .withHint("Sample by a share, such as --sample 1%.")
          .toException();
    }
    return "%1$s >= %2$d and %1$s < %3$d"
        .formatted(
            rows.sql().milliseconds(column, type),
            window.start().toEpochMilli(),
            window.end().toEpochMilli());
  }
}
