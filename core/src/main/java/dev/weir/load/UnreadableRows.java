package dev.weir.load;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.Finding;
import dev.weir.base.Rows;
import dev.weir.engine.Session;
import dev.weir.load.privacy.Masks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fetches a few unreadable rows of each delivery, to show them. */
final class UnreadableRows {
  private static final int SHOWN_CHARACTERS = 200;

  private UnreadableRows() {}

  /** By delivery, the line, reason and record of its first rows. They must have been numbered. */
  static SortedMap<Integer, Rows> examples(Session session, String unreadable, Masks masks) {
    String record = masks.isEmpty() ? RECORD : "'(encrypted)'";
    String query =
        """
        select %1$s, %2$s, %3$s, left(%4$s, %5$d)
        from (select *, row_number() over (partition by %1$s order by %2$s) as __weir_rank from (%6$s))
        where __weir_rank <= %7$d
        order by %1$s, %2$s"""
            .formatted(
                DELIVERY, LINE, REASON, record, SHOWN_CHARACTERS, unreadable, Finding.EXAMPLES);
    Map<Integer, List<List<@Nullable String>>> values = new TreeMap<>();
    session
        .list(
            query,
            row ->
                Map.entry(
                    (int) row.number(0),
                    List.<@Nullable String>of(row.text(1), row.text(2), row.text(3))))
        .forEach(
            row ->
                values
                    .computeIfAbsent(row.getKey(), unused -> new ArrayList<>())
                    .add(row.getValue()));
    SortedMap<Integer, Rows> examples = new TreeMap<>();
    values.forEach(
        (delivery, rows) ->
            examples.put(delivery, new Rows(List.of("line", "reason", "record"), rows)));
    return examples;
  }
}
