package dev.weir.load.settle;

import static dev.weir.engine.SqlDialect.TEXT;
import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.PLACE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.base.LoadMarks;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Stage;
import dev.weir.load.privacy.Masks;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Match;
import dev.weir.write.Removal;
import dev.weir.write.Rules;
import dev.weir.write.TemporaryTable;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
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
  public String value(int slot) {
    return part("values[" + slot + "]");
  }

  /** A condition that is true for a stored row that has values. */
  public String hasValues() {
    return part("values") + " is not null";
  }

  /** An expression for the text of a part of {@link #PARSED}. */
  public String part(String name) {
    return session.loadDialect().member(PARSED, "$." + name);
  }

  /** A query of the stored rows, decrypted if the load has masks. */
  public String inPlainText() {
    Map<String, String> plain =
        Map.of("_record", masks.decrypted("_record"), PARSED, masks.decrypted(PARSED));
    return "select %s from %s"
        .formatted(session.loadDialect().replacing(plain), session.dialect().relation(table));
  }

  /**
   * The query that lists the unreadable rows of some deliveries, and names those if they are
   * several.
   */
  public String unreadableIn(List<String> deliveries) {
    return "select %1$s_line, _reason, _record from %2$s where %3$s in (%4$s) and not %6$s order by %5$s desc, %1$s_line"
        .formatted(
            deliveries.size() == 1 ? "" : LoadMarks.SOURCE_FILE + ", ",
            session.dialect().relation(table),
            LoadMarks.SOURCE_FILE,
            deliveries.stream().map(this::literal).collect(Collectors.joining(", ")),
            LoadMarks.LOADED_AT,
            Rules.isReason("_reason", session.dialect()));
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
                LoadMarks.LOADED_AT,
                masks.encrypted(PARSED) + " as " + PARSED,
                bookkeeping.byDelivery(receipt -> String.valueOf(receipt.superseded()), "BOOLEAN"),
                SUPERSEDED,
                settlement.unreadable(),
                parsed(settlement, rows, bookkeeping),
                ROW);
    Write write =
        removal == null
            ? new Write.Append(query, Layout.DEFAULT)
            : new Write.ReplaceWhere(query, Layout.DEFAULT, new Removal.Matching(removal));
    return Writer.apply(session, stage, table, write).inserted();
  }

  /** A query of the {@link RawTable#ROW} and {@link #PARSED} of each row that is set aside. */
  private String parsed(Settlement settlement, TypedRows rows, Bookkeeping bookkeeping) {
    SqlDialect sql = session.dialect();
    String fields = bookkeeping.byDelivery(receipt -> literal(receipt.fields()), TEXT);
    Map<Column, String> members = new LinkedHashMap<>();
    members.put(
        new Column("values", TEXT + "[]"),
        "case when %s is null then %s end".formatted(REASON, TypedRows.TEXTS));
    members.put(new Column("delivery", "INTEGER"), DELIVERY);
    members.put(new Column("sequence", "BIGINT"), SEQUENCE);
    members.put(new Column("deletion", "BOOLEAN"), DELETION);
    members.put(new Column("place", TEXT), PLACE);
    members.put(
        new Column("delimiter", TEXT),
        bookkeeping.byDelivery(receipt -> literal(receipt.delimiter()), TEXT));
    members.put(
        new Column("fields", TEXT),
        "case when %s is not null then %s end".formatted(REASON, fields));
    StringJoiner named = new StringJoiner(", ");
    members.forEach((column, value) -> named.add(value + " as " + sql.identifier(column.name())));
    return """
        select %1$s, %2$s as %3$s
        from (
          select %1$s, %4$s
          from %5$s join (select * from (%6$s) semi join (%7$s) using (%1$s)) using (%1$s))"""
        .formatted(
            ROW,
            sql.json(List.copyOf(members.keySet())),
            PARSED,
            named,
            RawTable.NAME,
            rows.texts(),
            settlement.unreadable());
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
    LoadDialect sql = session.loadDialect();
    List<String> same = new ArrayList<>();
    for (String name : keying.columns()) {
      int slot = rows.names().indexOf(name);
      String typed = sql.parsed(masks.masked(sql, name, value(slot)), rows.typeOf(name));
      same.add(
          "%1$s is not distinct from later.%2$s and (%1$s is null) = (%3$s is null)"
              .formatted(typed, "__weir_part" + same.size(), value(slot)));
    }
    String parts =
        IntStream.range(0, same.size())
            .mapToObj(
                index -> sql.identifier(keying.columns().get(index)) + " as __weir_part" + index)
            .collect(Collectors.joining(", "));
    Map<String, String> marks =
        Map.of(
            SUPERSEDED,
            "true",
            "_record",
            masks.encrypted("_record"),
            PARSED,
            masks.encrypted(PARSED));
    String overtaken =
        """
        select %1$s
        from (select * from (%2$s) where not %3$s and %4$s)
        semi join (
          select %5$s, %6$s as __weir_time, %7$s, coalesce(%8$s, -1) as __weir_order from (%9$s)) as later
        on %10$s and (%11$s < __weir_time or %11$s = __weir_time and (
          %12$s::integer < %7$s
          or %12$s::integer = %7$s and coalesce(%13$s::bigint, -1) <= __weir_order))"""
            .formatted(
                sql.replacing(marks),
                inPlainText(),
                SUPERSEDED,
                hasValues(),
                parts,
                bookkeeping.receivedAt(),
                DELIVERY,
                SEQUENCE,
                settlement.accepted(),
                String.join(" and ", same),
                LoadMarks.LOADED_AT,
                part("delivery"),
                part("sequence"));
    try (TemporaryTable marked = TemporaryTable.of(session, "overtaken", overtaken)) {
      String query = "select * from " + marked.name();
      if (session.number("select count(*) from " + marked.name()) > 0) {
        Match match =
            Match.byColumns(List.of(LoadMarks.SOURCE_FILE, LoadMarks.LOADED_AT, PARSED, "_line"));
        Writer.apply(
            session,
            stage,
            table,
            new Write.ReplaceWhere(query, Layout.DEFAULT, new Removal.KeysIn(match, query)));
      }
    }
  }

  private String literal(@Nullable String text) {
    return text == null ? "null" : session.dialect().literal(text);
  }
}
