package dev.weir.load.typing;

import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.Setting;
import dev.weir.write.TemporaryTable;
import java.util.List;
import java.util.stream.Collectors;

/** Gives a seed's raw rows the types and the nulls that they have in dbt-duckdb. */
public record SeedTypes(Session session, RawTable raw, Conventions conventions) {
  private static final int USUAL_PRECISION = 18;
  private static final int USUAL_SCALE = 3;
  private static final int MAX_PRECISION = 38;

  /** The type in {@code column_types}. A decimal with no size grows to hold the column's digits. */
  public static Target declared(Session session, Setting type, int slot) {
    if (!type.text().strip().matches("(?i)numeric|decimal|dec")) {
      return new Target(Typing.declared(session, type).type(), Target.Origin.SEED);
    }
    String query =
        """
        select max(length(regexp_extract(digits, '^[-+]?0*(\\d*)', 1)) + exponent),
          max(length(regexp_extract(digits, '\\.(\\d*[1-9])', 1)) - exponent)
        from (
          select replace(trim(%1$s), ',', '') as digits,
            coalesce(try_cast(regexp_extract(%1$s, '\\d[eE]([-+]?\\d{1,3})', 1) as integer), 0) as exponent
          from %2$s)"""
            .formatted(RawTable.slot(slot), RawTable.NAME);
    return session
        .list(
            query,
            row -> {
              long whole = Math.min(MAX_PRECISION, Math.max(0, row.number(0)));
              long scale = Math.min(MAX_PRECISION - whole, Math.max(USUAL_SCALE, row.number(1)));
              long precision = Math.max(USUAL_PRECISION, whole + scale);
              return new Target("DECIMAL(%d,%d)".formatted(precision, scale), Target.Origin.SEED);
            })
        .get(0);
  }

  /**
   * The word null has no say in a column's type. In a column of text it stays, and else is null.
   */
  public TypedRows apply(List<RawColumn> columns) {
    List<Integer> worded = withTheWord(columns);
    if (worded.isEmpty()) {
      return TypedRows.of(session, raw, conventions, columns, null);
    }
    String table = raw.updatable("true");
    try (TemporaryTable words = TemporaryTable.of(session, "words", raw.query())) {
      for (int slot : worded) {
        session.execute(
            "update %s set %s = null where %s"
                .formatted(table, RawTable.slot(slot), isTheWord(slot)));
      }
      TypedRows rows = TypedRows.of(session, raw, conventions, columns, null);
      for (int slot : worded) {
        if (rows.columns().get(slot).type().equals(RawTable.TEXT)) {
          session.execute(
              "update %1$s as emptied set %2$s = words.%2$s from %3$s as words where emptied.rowid = words.%4$s"
                  .formatted(table, RawTable.slot(slot), words.name(), RawTable.ROW));
        }
      }
      return rows;
    }
  }

  private List<Integer> withTheWord(List<RawColumn> columns) {
    String slots =
        columns.stream()
            .map(
                column ->
                    "case when %s then %d end".formatted(isTheWord(column.slot()), column.slot()))
            .collect(Collectors.joining(", "));
    return session.list(
        "select distinct * from (select unnest([%s]) as slot from (%s)) where slot is not null"
            .formatted(slots, raw.query()),
        row -> (int) row.number(0));
  }

  private static String isTheWord(int slot) {
    return "lower(trim(" + RawTable.slot(slot) + ")) = 'null'";
  }
}
