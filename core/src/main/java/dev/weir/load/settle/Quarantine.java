package dev.weir.load.settle;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.PLACE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.privacy.Masks;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Match;
import dev.weir.write.Removal;
import dev.weir.write.TemporaryTable;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table that keeps the rows that a load sets aside. It is made when there first is one.
 *
 * <p>Besides what tells a person about a row, it has what a replay needs: {@link #PARSED} and
 * {@link #SUPERSEDED}.
 */
public record Quarantine(Session session, Stage stage, RelationName table, Masks masks) {
  /**
   * JSON of the row's place in its run, and of its values. A row that could not be split has in
   * their place how its delivery was.
   */
  public static final String PARSED = "_parsed";

  /** Whether a later delivery has had the same key, and the same order if the load has one. */
  public static final String SUPERSEDED = "_superseded";

  /** An expression for the text of a stored row's value, by its slot. */
  public static String value(int slot) {
    return part("values[" + slot + "]");
  }

  /** A condition that is true for a stored row that has values. */
  public static String hasValues() {
    return part("values") + " is not null";
  }

  /** An expression for the text of a part of {@link #PARSED}. */
  public static String part(String name) {
    return "json_extract_string(%s, '$.%s')".formatted(PARSED, name);
  }

  /** A query of the stored rows, decrypted if the load has masks. */
  public String inPlainText() {
    return "select * replace (%s as _record, %s as %s) from %s"
        .formatted(masks.decrypted("_record"), masks.decrypted(PARSED), PARSED, table.sql());
  }

  /** The query that lists one delivery's rows. */
  public String rowsOf(String delivery) {
    return "select _line, _reason, _record from %s where %s = %s order by %s desc, _line"
        .formatted(
            table.sql(), Bookkeeping.SOURCE_FILE, Sql.literal(delivery), Bookkeeping.LOADED_AT);
  }

  /**
   * Adds the rows that a settlement sets aside, and returns how many were written.
   *
   * @param removal a condition for the stored rows that go with their deliveries, if any do
   */
  public long write(
      Settlement settlement, TypedRows rows, Bookkeeping bookkeeping, @Nullable String removal) {
    if (settlement.unreadableCounts().isEmpty()
        && (removal == null || stage.find(table).isEmpty())) {
      return 0;
    }
    String parsed =
        """
        select %1$s, json_object('values', case when %11$s is null then %2$s end, 'delivery', %3$s,
          'sequence', %4$s, 'deletion', %5$s, 'place', %6$s, 'delimiter', %7$s,
          'fields', case when %11$s is not null then %12$s end)::varchar as %8$s
        from %9$s join (%10$s) using (%1$s)"""
            .formatted(
                ROW,
                TypedRows.TEXTS,
                DELIVERY,
                SEQUENCE,
                DELETION,
                PLACE,
                bookkeeping.byDelivery(receipt -> literal(receipt.delimiter()), "varchar"),
                PARSED,
                RawTable.NAME,
                "from (%s) semi join (%s) using (%s)"
                    .formatted(rows.texts(), settlement.unreadable(), ROW),
                REASON,
                bookkeeping.byDelivery(receipt -> literal(receipt.fields()), "varchar"));
    String query =
        """
        select %s, %s as _line, %s as _reason, %s as _record, %s as %s, %s, %s as %s
        from (%s) left join (%s) using (%s)"""
            .formatted(
                bookkeeping.sourceFile(),
                LINE,
                REASON,
                RECORD,
                bookkeeping.receivedAt(),
                Bookkeeping.LOADED_AT,
                masks.encrypted(PARSED) + " as " + PARSED,
                bookkeeping.byDelivery(receipt -> String.valueOf(receipt.superseded()), "boolean"),
                SUPERSEDED,
                settlement.unreadable(),
                parsed,
                ROW);
    Write write =
        removal == null
            ? new Write.Append(query, Layout.DEFAULT)
            : new Write.ReplaceWhere(query, Layout.DEFAULT, new Removal.Matching(removal));
    return Writer.apply(session, stage, table, write).inserted();
  }

  /**
   * Marks the stored rows that an accepted one has overtaken. The load's table cannot tell that
   * afterwards, since a deletion or an unchanged row leaves no trace there.
   */
  public void supersede(
      Settlement settlement, TypedRows rows, Bookkeeping bookkeeping, Keying keying) {
    if (stage.find(table).isEmpty() || bookkeeping.deliveries().isEmpty()) {
      return;
    }
    List<String> same = new ArrayList<>();
    for (String name : keying.columns()) {
      int slot = rows.names().indexOf(name);
      String typed =
          "try_cast(%s as %s)"
              .formatted(masks.masked(name, value(slot)), rows.columns().get(slot).type());
      same.add(
          "%1$s is not distinct from later.%2$s and (%1$s is null) = (%3$s is null)"
              .formatted(typed, "__weir_part" + same.size(), value(slot)));
    }
    String parts =
        IntStream.range(0, same.size())
            .mapToObj(
                index -> Sql.identifier(keying.columns().get(index)) + " as __weir_part" + index)
            .collect(Collectors.joining(", "));
    String overtaken =
        """
        select * replace (true as %1$s, %13$s as _record, %14$s as %15$s)
        from (from (%2$s) where not %1$s and %3$s)
        semi join (select %4$s, (%5$s, %6$s, coalesce(%7$s, -1)) as __weir_arrival from (%8$s)) as later
        on %9$s and (%10$s, %11$s::integer, coalesce(%12$s::bigint, -1)) <= later.__weir_arrival"""
            .formatted(
                SUPERSEDED,
                inPlainText(),
                hasValues(),
                parts,
                bookkeeping.receivedAt(),
                DELIVERY,
                SEQUENCE,
                settlement.accepted(),
                String.join(" and ", same),
                Bookkeeping.LOADED_AT,
                part("delivery"),
                part("sequence"),
                masks.encrypted("_record"),
                masks.encrypted(PARSED),
                PARSED);
    try (TemporaryTable marked = TemporaryTable.of(session, "overtaken", overtaken)) {
      String query = "from " + marked.name();
      if (session.number("select count(*) " + query) > 0) {
        Match match =
            Match.byColumns(
                List.of(Bookkeeping.SOURCE_FILE, Bookkeeping.LOADED_AT, PARSED, "_line"));
        Writer.apply(
            session,
            stage,
            table,
            new Write.ReplaceWhere(query, Layout.DEFAULT, new Removal.KeysIn(match, query)));
      }
    }
  }

  private static String literal(@Nullable String text) {
    return text == null ? "null" : Sql.literal(text);
  }
}
