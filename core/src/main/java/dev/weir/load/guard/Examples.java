package dev.weir.load.guard;

import dev.weir.base.Rows;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.Guard;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds a few rows of a delivery that show an alarm. */
record Examples(Session session, Arrivals arrivals, int delivery) {
  private static final int MOST = 5;

  Rows of(Alarm alarm) {
    String columns =
        session.dialect().identifiers(arrivals.columns().stream().map(Column::name).toList());
    String rows =
        "from (%s) where %s = %d".formatted(arrivals.readable(), RawTable.DELIVERY, delivery);
    Function<Measures, String> showing =
        Objects.requireNonNullElse(alarm.examples(), any -> "true");
    String query =
        alarm.guard() == Guard.REPEATS
            ? copies(alarm, columns, rows)
            : "select %s %s and (%s)"
                .formatted(
                    columns,
                    rows,
                    showing.apply(new Measures(session.loadDialect(), arrivals.columns())));
    return session.rows(query + " limit " + MOST, MOST);
  }

  private String copies(Alarm alarm, String columns, String rows) {
    return """
        select %1$s
        from (
          select *, count(*) over alike as __weir_copies, min(%3$s) over alike as __weir_first
          from (select * %2$s limit 100000) window alike as (partition by %4$s))
        where __weir_copies > 1 and %3$s = __weir_first order by %3$s"""
        .formatted(
            columns,
            rows,
            RawTable.ROW,
            arrivals.columns().stream()
                .filter(each -> alarm.columns().isEmpty() || alarm.columns().contains(each.name()))
                .map(session.loadDialect()::comparable)
                .collect(Collectors.joining(", ")));
  }
}
