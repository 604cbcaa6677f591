package dev.weir.check;

import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the rows of two queries differ, in any order and counting repeats. Null equals null.
 *
 * @param onlyLeft how many rows of the left query have no equal in the right one
 * @param columns those whose values differ, each taken alone
 * @param examples some of the odd rows, after a column that says whose each is; sorted so that rows
 *     which are alike stand together
 */
public record RowDifference(long onlyLeft, long onlyRight, List<String> columns, Rows examples) {
  /** A query and what to call it. Its columns are in the same order as those of the other side. */
  public record Side(String label, String query) {}

  /** Runs each query once. Only the odd rows are kept, in the engine. */
  public static RowDifference of(
      Session session, Side left, Side right, List<String> names, int mostExamples) {
    List<String> values = IntStream.range(0, names.size()).mapToObj(index -> "c" + index).toList();
    String list = String.join(", ", values);
    session.keep(
        "weir_odd_rows",
        """
        select %1$s, sum(side)::bigint as surplus
        from (select 1, * from %2$s union all select -1, * from %3$s) sides(side, %1$s)
        group by all having sum(side) <> 0"""
            .formatted(list, Sql.enclosed(left.query()), Sql.enclosed(right.query())));
    long onlyLeft =
        session.number("select sum(surplus)::bigint from weir_odd_rows where surplus > 0");
    long onlyRight =
        session.number("select -sum(surplus)::bigint from weir_odd_rows where surplus < 0");
    if (onlyLeft + onlyRight == 0) {
      return new RowDifference(0, 0, List.of(), Rows.NONE);
    }
    List<String> differing = new ArrayList<>();
    String odd =
        "select count(*) from (select %s from weir_odd_rows group by 1 having sum(surplus) <> 0)";
    for (int index = 0; index < names.size(); index++) {
      if (session.number(odd.formatted(values.get(index))) > 0) {
        differing.add(names.get(index));
      }
    }
    List<String> order = new ArrayList<>(values);
    order.sort(Comparator.comparing(value -> differing.contains(names.get(values.indexOf(value)))));
    Rows rows =
        session.rows(
            """
            select if(surplus > 0, %s, %s) || if(abs(surplus) > 1, ' (' || abs(surplus) || ' times)', ''), %s
            from weir_odd_rows order by %s limit %d"""
                .formatted(
                    session.dialect().literal(left.label()),
                    session.dialect().literal(right.label()),
                    list,
                    String.join(" nulls last, ", order) + " nulls last",
                    mostExamples),
            mostExamples);
    List<String> headings = Stream.concat(Stream.of("only in"), names.stream()).toList();
    return new RowDifference(onlyLeft, onlyRight, differing, new Rows(headings, rows.values()));
  }

  public long total() {
    return onlyLeft + onlyRight;
  }
}
