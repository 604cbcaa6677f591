package dev.weir.load.settle;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Keying;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a run's deliveries go, before they meet the stored ones. Each figure is counted
 * by itself. The queries hold until the raw table changes.
 *
 * @param accepted the rows to write; with a key, one for each version that can be stored
 * @param unreadable their row, delivery, line, reason and record
 * @param unreadableCounts by delivery, for those that have any
 */
public record Settlement(
    String accepted,
    String unreadable,
    SortedMap<Integer, Long> unreadableCounts,
    long filtered,
    long duplicate,
    long stale) {
  private static final String LOSERS = "__weir_losers";
  private static final String REPEATED = "__weir_repeated";
  private static final String FATE = "__weir_fate";

  /**
   * Without a keying, repeated rows are real rows.
   *
   * @param deletion a condition for the rows that delete their key
   * @param outdated a condition for the rows that are already known to be stale
   */
  public static Settlement of(
      Session session,
      TypedRows rows,
      @Nullable Keying keying,
      String deletion,
      Optional<String> outdated) {
    String place = String.join(", ", ROW, DELIVERY, LINE, REASON, RECORD);
    String accepted = rows.readable() + outdated.map(known -> " and not " + known).orElse("");
    String unreadable = "select " + place + " from (" + rows.unreadable() + ")";
    SortedMap<Integer, Long> counts = new TreeMap<>();
    long filtered = tally(session, rows, counts);
    long duplicate = 0;
    long stale =
        outdated
            .map(
                known ->
                    session.number(
                        "select count(*) from (%s) where %s".formatted(rows.readable(), known)))
            .orElse(0L);
    if (keying != null && findLosers(session, accepted, rows, keying, deletion)) {
      accepted = "select * from (%s) anti join %s using (%s)".formatted(accepted, LOSERS, ROW);
      unreadable += " union all select %s from %s where %s = 'tied'".formatted(place, LOSERS, FATE);
      String fates = "select %s, %s, count(*) from %s group by 1, 2";
      for (Loss loss :
          session.list(
              fates.formatted(FATE, DELIVERY, LOSERS),
              row -> new Loss(row.text(0), (int) row.number(1), row.number(2)))) {
        switch (loss.fate()) {
          case "duplicate" -> duplicate += loss.rows();
          case "stale" -> stale += loss.rows();
          default -> counts.merge(loss.delivery(), loss.rows(), Long::sum);
        }
      }
    }
    return new Settlement(accepted, unreadable, counts, filtered, duplicate, stale);
  }

  /** The rows of one delivery that have given way to others of their keys, in one way. */
  private record Loss(String fate, int delivery, long rows) {}

  /** In one pass, notes each delivery's unreadable rows and gives the filtered rows of all. */
  private static long tally(Session session, TypedRows rows, Map<Integer, Long> unreadable) {
    record Count(int delivery, long filtered, long unreadable) {}
    String query =
        "select %1$s, count_if(%2$s), count_if(not %2$s and %3$s is not null) from (%4$s) group by 1"
            .formatted(DELIVERY, TypedRows.FILTERED, REASON, rows.query());
    List<Count> counts =
        session.list(query, row -> new Count((int) row.number(0), row.number(1), row.number(2)));
    counts.stream()
        .filter(each -> each.unreadable() > 0)
        .forEach(each -> unreadable.put(each.delivery(), each.unreadable()));
    return counts.stream().mapToLong(Count::filtered).sum();
  }

  /** How many of some rows each delivery has, for those that have any. */
  public static SortedMap<Integer, Long> counts(Session session, String rows) {
    SortedMap<Integer, Long> counts = new TreeMap<>();
    session
        .list(
            "select " + DELIVERY + ", count(*) from (" + rows + ") group by 1",
            row -> Map.entry((int) row.number(0), row.number(1)))
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
    return counts;
  }

  /**
   * Lists the rows that give way to another of their key. Most keys come once, so only those whose
   * hash repeats are ranked.
   */
  private static boolean findLosers(
      Session session, String rows, TypedRows typed, Keying keying, String deletion) {
    SqlDialect sql = session.dialect();
    List<String> parts = identity(typed, keying, deletion);
    String key = String.join(", ", parts);
    String orderBy = keying.orderBy();
    String order = orderBy == null ? "" : sql.identifier(orderBy) + " desc nulls last, ";
    String hashes = "select %s as key from (%s)".formatted(sql.hash(parts), rows);
    LongSupplier read = () -> session.number("select count(*) from " + RawTable.NAME);
    if (new RepeatedHashes(session).into(REPEATED, hashes, read) == 0) {
      return false;
    }
    session.keep(
        LOSERS,
        """
        select %1$s, %2$s, %3$s, %4$s, %5$s, case when %5$s = 'tied' then %6$s end as %7$s
        from (
          select *, case
            when __weir_copy > 1 then 'duplicate'
            when __weir_rank > 1 then 'stale'
            when count_if(__weir_copy = 1 and __weir_rank = 1) over (partition by %8$s) > 1
              then 'tied' end as %5$s
          from (
            select *,
              row_number() over (partition by %9$s order by %13$s, %1$s) as __weir_copy,
              rank() over (partition by %8$s order by %10$s %13$s) as __weir_rank
            from (%11$s) where %14$s in (select key from %12$s)))
        where %5$s is not null"""
            .formatted(
                ROW,
                DELIVERY,
                LINE,
                RECORD,
                FATE,
                tie(typed, keying),
                REASON,
                key,
                String.join(
                    ", ", String.join(", ", typed.comparable(typed.names())), DELETION, key),
                order,
                rows,
                REPEATED,
                DELIVERY + " desc, " + SEQUENCE + " desc nulls last",
                sql.hash(parts)));
    session.release(REPEATED);
    return true;
  }

  /** What two rows share if only one of them can be stored. */
  private static List<String> identity(TypedRows typed, Keying keying, String deletion) {
    if (!keying.scd().keepsVersions()) {
      return typed.comparable(keying.key());
    }
    List<String> parts = new ArrayList<>(typed.comparable(keying.columns()));
    parts.addAll(keying.orderBy() == null ? List.of(DELIVERY, SEQUENCE) : List.of(deletion));
    return parts;
  }

  private static String tie(TypedRows typed, Keying keying) {
    LoadDialect sql = typed.sql();
    String values =
        keying.key().stream()
            .map(
                column ->
                    "%s || coalesce(%s, 'null')"
                        .formatted(
                            sql.literal(column + " = "),
                            sql.printed(sql.identifier(column), typed.typeOf(column))))
            .collect(Collectors.joining(" || ', ' || "));
    String unsettled =
        keying.orderBy() == null
            ? " has differing versions in this delivery, and no order_by says which is the newer"
            : " has differing versions in this delivery with the same '" + keying.orderBy() + "'";
    return "'the key ' || " + values + " || " + sql.literal(unsettled);
  }
}
