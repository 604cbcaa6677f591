package dev.weir.load.settle;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.base.LoadMarks;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.files.FileMemory.Loaded;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How much of an overwritten file is still in the file that took its name.
 *
 * @param stored the rows of the earlier delivery
 * @param kept those of them that the new one has too
 */
public record Overlap(int delivery, long stored, long kept) {
  /** Whether the new file is the earlier one with corrections. */
  public boolean isCorrection() {
    return kept * 2 >= stored;
  }

  /** Compares all that a source now holds with the whole table. */
  public static Overlap ofWhole(
      Session session, RelationName table, String rows, List<Column> columns) {
    String query =
        "select count(*), (select count(*) from (select %1$s from %2$s intersect all select %1$s from (%3$s))) from %2$s"
            .formatted(hash(session, columns), session.dialect().relation(table), rows);
    return session.list(query, found -> new Overlap(0, found.number(0), found.number(1))).get(0);
  }

  private static String hash(Session session, List<Column> columns) {
    return columns.isEmpty()
        ? "null"
        : session.dialect().hash(columns.stream().map(session.loadDialect()::comparable).toList());
  }

  /**
   * Compares each delivery with the one that it overwrote, in one pass.
   *
   * @param columns those to compare, which the table and the rows have alike
   */
  public static List<Overlap> measure(
      Session session,
      RelationName table,
      Map<Integer, Loaded> overwritten,
      String rows,
      List<Column> columns) {
    if (overwritten.isEmpty()) {
      return List.of();
    }
    String earlier =
        overwritten.entrySet().stream()
            .map(
                each ->
                    "("
                        + each.getKey()
                        + ", "
                        + Bookkeeping.identity(session.dialect(), each.getValue())
                        + ")")
            .collect(Collectors.joining(", "));
    String query =
        """
        select %1$s, coalesce(sum(stored), 0)::bigint,
          sum(least(coalesce(stored, 0), coalesce(arrived, 0)))::bigint
        from (values %2$s) as earlier(%1$s, %3$s, %4$s)
        left join (
          select %3$s, %4$s, %5$s as __weir_hash, count(*) as stored from %6$s where %7$s group by all)
          using (%3$s, %4$s)
        left join (select %1$s, %5$s as __weir_hash, count(*) as arrived from (%8$s) group by all)
          using (%1$s, __weir_hash)
        group by 1 order by 1"""
            .formatted(
                DELIVERY,
                earlier,
                LoadMarks.SOURCE_FILE,
                LoadMarks.LOADED_AT,
                hash(session, columns),
                session.dialect().relation(table),
                Bookkeeping.rowsOf(session.dialect(), overwritten.values()),
                rows);
    return session.list(
        query, found -> new Overlap((int) found.number(0), found.number(1), found.number(2)));
  }
}
