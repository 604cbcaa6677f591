package dev.weir.load.typing;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every row that was read, as a query: the load's columns under their names and types, the raw
 * table's bookkeeping, and {@link #FILTERED}. The values of a row that is filtered or has a reason
 * mean nothing.
 *
 * @param untyped the columns whose type is a stand-in, since they have had no value
 * @param texts a query of each row's {@link RawTable#ROW} and {@link #TEXTS}
 */
public record TypedRows(
    LoadDialect sql, String query, List<Column> columns, List<String> untyped, String texts) {
  /** Whether {@code where} has turned the row away. */
  public static final String FILTERED = "__weir_filtered";

  /** By slot, a row's values as texts from which they can be typed again, apart from their file. */
  public static final String TEXTS = "__weir_texts";

  /**
   * To plan and run one column's checks again for each pass costs as much as a copy of so many
   * columns. On a cluster it costs more than any copy.
   */
  private static final int COPIES_A_CHECK = 12;

  /** Filters the raw rows, and lets those that remain decide the types that are still open. */
  public static TypedRows of(
      Session session,
      RawTable raw,
      Conventions conventions,
      List<RawColumn> columns,
      @Nullable Setting where) {
    LoadDialect sql = session.loadDialect();
    Typing typing = new Typing(session, raw, conventions);
    String filtered = new RowFilter(session, typing, columns).apply(raw.query(), where);
    String rows = Margins.mark(session, raw, conventions, columns, filtered);
    List<Conversion> conversions = typing.convert(RowFilter.remaining(rows), columns);
    List<Column> typed =
        conversions.stream()
            .map(each -> new Column(each.column().name(), each.target().type()))
            .toList();
    long checked = conversions.stream().filter(each -> each.check() != null).count();
    boolean isCopied =
        checked > 0 && (sql.common().isDistributed() || checked * COPIES_A_CHECK >= typed.size());
    String query = select(sql, rows, conversions);
    List<String> texts =
        conversions.stream()
            .map(each -> raw.type(each.column().slot()).isEmpty() ? "null" : each.portable())
            .toList();
    return new TypedRows(
        sql,
        isCopied ? raw.derive(query, typed) : query,
        typed,
        conversions.stream()
            .filter(Conversion::isUntyped)
            .map(each -> each.column().name())
            .toList(),
        "select %s, %s as %s from (%s)"
            .formatted(
                ROW,
                sql.list(texts, RawTable.TEXT),
                TEXTS,
                Conversion.prepare(raw.query(), conversions)));
  }

  /** A checked value is worked out once, for its column and for the row's reason. */
  private static String select(LoadDialect sql, String rows, List<Conversion> conversions) {
    List<Conversion> settled = conversions.stream().map(Conversion::settled).toList();
    return "select %s, %s, %s, %s, %s, coalesce(%6$s, %7$s) as %6$s, %8$s from (%9$s)"
        .formatted(
            String.join(", ", ROW, SEQUENCE, DELETION, RawTable.PLACE),
            DELIVERY,
            LINE,
            RECORD,
            FILTERED,
            REASON,
            Conversion.reason(sql, settled),
            settled.stream().map(Conversion::named).collect(Collectors.joining(", ")),
            Conversion.settle(rows, conversions));
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The same rows, of which more are unreadable: those for which an expression gives a reason. */
  public TypedRows withReason(String reason) {
    return withValues(Map.of(REASON, "coalesce(%s, %s)".formatted(REASON, reason)));
  }

  /** The same rows, with other values of the same types in some columns. */
  public TypedRows withValues(Map<String, String> values) {
    return values.isEmpty()
        ? this
        : withQuery("select %s from (%s)".formatted(sql.replacing(values), query));
  }

  /** A column's type, by its stored name. */
  public String typeOf(String name) {
    return columns.get(names().indexOf(name)).type();
  }

  /** Some of the columns, each as {@link LoadDialect#comparable} gives it. */
  public List<String> comparable(List<String> names) {
    Map<String, String> types = new HashMap<>();
    columns.forEach(column -> types.put(column.name(), column.type()));
    return names.stream()
        .map(name -> new Column(name, types.getOrDefault(name, "")))
        .map(sql::comparable)
        .toList();
  }

  /** The same columns, of a query that is made from this one. */
  public TypedRows withQuery(String changed) {
    return new TypedRows(sql, changed, columns, untyped, texts);
  }

  /** The rows that are neither filtered nor unreadable. */
  public String readable() {
    return RowFilter.remaining(query);
  }

  /** The rows that are not filtered and have a reason. */
  public String unreadable() {
    String placed = "concat_ws(': ', %s, %s)".formatted(RawTable.PLACE, REASON);
    return "select %s from (%s) where %s is not null and not %s"
        .formatted(sql.replacing(Map.of(REASON, placed)), query, REASON, FILTERED);
  }
}
