package dev.weir.load.typing;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.REASON;

import dev.weir.base.Sql;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.rows.Edge;
import dev.weir.load.rows.RawTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the row of units that people put below a header, and the totals that they put below the
 * data. Loaded, these would turn numbers into text and double every sum.
 *
 * <p>Words alone prove nothing, since Total is also a company and m a size. The rest of the
 * delivery has to bear them out.
 */
public final class Margins {
  private static final String REASON_START = "it looks like a row of ";

  /** The engine plans a query in time quadratic in its aggregates. */
  private static final int MOST_SUMS = 40;

  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)((grand|sub)[- ]?)?(totals?|sum)( général| general)?:?"
              + "|(gesamt|zwischen)?summe:?|(gesamt|insgesamt|totale|totaal|totalt|summa|suma|итого|合計|合计):?");
  private static final String MEASURE =
      "[kmcµn]?[gmlsVAWJN]|[kMG]?(Wh?|Hz|B|Pa)|mL|L|t|h|min|sec|lbs?|oz|ft|in|mi|mph|hPa|bar|ppm|rpm"
          + "|°[CF]?|[%‰]|\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|pcs|(?i:units?|days|hours|years)";
  private static final Pattern UNIT =
      Pattern.compile(
          "\\[[^]]+]|\\(\\D[^)]*\\)|[-–]|(%1$s)[23²³]?(/(%1$s)[23²³]?)?".formatted(MEASURE));
  static final String NUMBER_OR_DATE =
      Patterns.SIGN + "\\d[-/:T\\d.," + Patterns.GROUP_MARKS + "]*";

  private static final Pattern FIGURE = Pattern.compile(NUMBER_OR_DATE);

  private final Session session;
  private final LoadDialect sql;
  private final int delivery;
  private final List<RawColumn> columns;

  /** The row's values that are not blank, in the order of the columns. */
  private final Map<RawColumn, String> values = new LinkedHashMap<>();

  private Margins(Session session, List<RawColumn> columns, Edge edge) {
    this.session = session;
    this.sql = session.loadDialect();
    this.delivery = edge.delivery();
    this.columns = columns;
    for (RawColumn column : columns) {
      String value = edge.values().get(column.slot());
      if (value != null) {
        values.put(column, value);
      }
    }
  }

  /** Whether a row has to be compared with the others of its delivery. Few have. */
  public static boolean isSuspect(Edge edge) {
    Collection<String> values = edge.values().values();
    return !values.isEmpty()
        && (values.stream().anyMatch(Margins::isLabel)
            || (edge.isFirst() ? all(values, UNIT) : all(values, FIGURE) && edge.beginsBlank()));
  }

  /** A condition that is true for a reason that was given here. */
  public static String isReason(LoadDialect sql, String reason) {
    return sql.matches(reason, "^" + REASON_START);
  }

  /**
   * Gives such rows a reason. They are told by their values, which outlast a second reading.
   *
   * @param rows the raw rows, after {@code where}
   */
  static String mark(
      Session session, RawTable raw, Conventions conventions, List<RawColumn> all, String rows) {
    List<RawColumn> texts =
        all.stream()
            .filter(each -> raw.type(each.slot()).equals(Optional.of(RawTable.TEXT)))
            .toList();
    if (texts.size() < 2) {
      return rows;
    }
    StringBuilder cases = new StringBuilder();
    for (Edge edge : conventions.edges()) {
      Margins row = new Margins(session, texts, edge);
      (edge.isFirst() ? row.units() : row.bareTotals(edge))
          .or(row::labelledTotals)
          .ifPresent(cases::append);
    }
    return cases.isEmpty()
        ? rows
        : "select %s from (%s)"
            .formatted(
                session
                    .loadDialect()
                    .replacing(Map.of(REASON, "coalesce(%s, case%s end)".formatted(REASON, cases))),
                rows);
  }

  /** A row of nothing but units, one of which stands over numbers that have no type yet. */
  private Optional<String> units() {
    return values.keySet().stream()
        .filter(
            column -> all(values.values(), UNIT) && column.target() == null && standsAlone(column))
        .findFirst()
        .map(column -> when(column, "units"));
  }

  /** A label such as Total among numbers or dates, or beside the sum of the other rows. */
  private Optional<String> labelledTotals() {
    return values.entrySet().stream()
        .filter(cell -> isLabel(cell.getValue()))
        .map(Map.Entry::getKey)
        .filter(column -> !isDeclaredText(column))
        .filter(
            column ->
                (column.target() == null && standsAlone(column))
                    || addsUp(isTotal(column.value()), "true", "true"))
        .findFirst()
        .map(column -> when(column, "totals"));
  }

  /**
   * A sum in a row of numbers that alone has nothing in the first column. Without a label, 1 + 1
   * and 10 + 20 are too likely to be chance.
   */
  private Optional<String> bareTotals(Edge edge) {
    return columns.stream()
        .filter(column -> column.slot() == edge.firstSlot() && edge.beginsBlank())
        .filter(column -> all(values.values(), FIGURE) && !isDeclaredText(column))
        .filter(
            column ->
                addsUp(
                    "false",
                    "count_if(" + isBlank(column) + ") = 0",
                    "(count_if(%1$s <> 0) > 2 or max(%1$s) not in (min(%1$s), 2 * min(%1$s)))"))
        .findFirst()
        .map(column -> when(column, "totals"));
  }

  private static boolean isLabel(String value) {
    return TOTAL.matcher(value.strip()).matches();
  }

  private static boolean all(Collection<String> values, Pattern pattern) {
    return values.stream().allMatch(value -> pattern.matcher(value.strip()).matches());
  }

  private static boolean isDeclaredText(RawColumn column) {
    Target target = column.target();
    return target != null
        && target.kind() == Target.Kind.TEXT
        && target.origin() == Target.Origin.DECLARED;
  }

  /** Whether the column's other values are all numbers or dates, but for further totals. */
  private boolean standsAlone(RawColumn column) {
    String text = Patterns.trimmed(sql, column.value());
    return holds(
        "select bool_and(%s) %s and not %s"
            .formatted(sql.matchesWhole(text, NUMBER_OR_DATE), others(), isTotal(text)));
  }

  /**
   * Whether one of the row's numbers is the sum of two or more others, in either notation.
   *
   * @param apart a condition for the rows that do not count
   * @param ofRows what must also hold of the others
   * @param ofNumbers what must also hold of the summed numbers, which stand in it as %1$s
   */
  private boolean addsUp(String apart, String ofRows, String ofNumbers) {
    String form =
        "(count_if(%1$s <> 0) > 1 and abs(sum(%1$s) - %2$s) < 0.005 + abs(%2$s) * 1e-9 and "
            + ofNumbers
            + ")";
    List<String> sums = new ArrayList<>(List.of("false"));
    values.forEach(
        (column, value) -> {
          for (Notation notation : List.of(Notation.DECIMAL_POINT, Notation.DECIMAL_COMMA)) {
            if (sums.size() <= MOST_SUMS && value.chars().anyMatch(Character::isDigit)) {
              sums.add(
                  form.formatted(
                      number(notation, column.value()), number(notation, sql.literal(value))));
            }
          }
        });
    return holds(
        "select (%s) and %s %s and %s is not true"
            .formatted(String.join(" or ", sums), ofRows, others(), apart));
  }

  private String isTotal(String text) {
    return sql.matchesWhole(text, TOTAL.pattern().replace("(?iu)", "(?i)"));
  }

  private String number(Notation notation, String text) {
    return sql.parsed(notation.standard(sql, sql.trimmed(text)), "DOUBLE");
  }

  private String isBlank(RawColumn column) {
    return "coalesce(" + sql.trimmed(column.value()) + ", '') = ''";
  }

  private boolean holds(String query) {
    return session.list(query, row -> row.flag(0)).get(0);
  }

  /** A condition that is true for this row. */
  private String itself() {
    return values.entrySet().stream()
        .map(cell -> " and " + cell.getKey().value() + " = " + sql.literal(cell.getValue()))
        .collect(Collectors.joining("", DELIVERY + " = " + delivery, ""));
  }

  private String others() {
    return "from %s where %s = %d and (%s) is not true"
        .formatted(RawTable.NAME, DELIVERY, delivery, itself());
  }

  private String when(RawColumn column, String what) {
    String text = values.get(column);
    String value = text == null ? "null" : Sql.literal(text);
    String reason =
        "%s%s, with %s in the column '%s' (to leave it out, set where: (%s is distinct from %s); if it is data, declare that column as varchar)"
            .formatted(
                REASON_START,
                what,
                text == null ? "nothing" : value,
                column.name(),
                sql.identifier(column.name()),
                text == null ? value : sql.literal(text));
    String blank = text == null ? " and " + isBlank(column) : "";
    return " when " + itself() + blank + " then " + sql.literal(reason);
  }
}
