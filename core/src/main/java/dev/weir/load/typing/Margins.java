package dev.weir.load.typing;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.ROW;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import java.util.ArrayList;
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

  /** Notes may follow the totals. */
  private static final int LAST_ROWS = 3;

  /** The engine plans a query in time quadratic in its aggregates. */
  private static final int MOST_SUMS = 40;

  /** A large file's rows lose their order, so its first column is searched for these as well. */
  private static final String USUAL_LABELS = "'Total', 'TOTAL', 'Totals', 'Grand Total', 'Summe'";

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
  private static final String NUMBER_OR_DATE =
      Patterns.SIGN + "\\d[-/:T\\d.," + Patterns.GROUP_MARKS + "]*";

  private final Session session;
  private final List<RawColumn> columns;

  /** A row at the start or the end of its delivery, with the values that it has. */
  private record Edge(int delivery, long row, boolean isFirst, Map<RawColumn, String> values) {
    String others() {
      return "from %s where %s = %d and %s <> %d"
          .formatted(RawTable.NAME, DELIVERY, delivery, ROW, row);
    }
  }

  private Margins(Session session, List<RawColumn> columns) {
    this.session = session;
    this.columns = columns;
  }

  /** A condition that is true for a reason that was given here. */
  public static String isReason(String reason) {
    return "starts_with(" + reason + ", " + Sql.literal(REASON_START) + ")";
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
    if (conventions.style() == Conventions.Style.SEED
        || conventions.delimiters().isEmpty()
        || texts.size() < 2) {
      return rows;
    }
    Margins margins = new Margins(session, texts);
    StringBuilder cases = new StringBuilder();
    for (Edge edge : margins.edges(RawTable.among(conventions.delimiters().keySet()))) {
      (edge.isFirst() ? margins.units(edge) : margins.totals(edge)).ifPresent(cases::append);
    }
    return cases.isEmpty()
        ? rows
        : "select * replace (coalesce(%1$s, case%2$s end) as %1$s) from (%3$s)"
            .formatted(REASON, cases, rows);
  }

  private List<Edge> edges(String deliveries) {
    String query =
        """
        select %1$s, %2$s, %2$s = first, %3$s from %4$s join (
          select min(%2$s) as first, unnest(list_distinct([first] || range(
            greatest(first, max(%2$s) - %5$d), max(%2$s) + 1))) as %2$s
          from %4$s where %6$s group by %1$s
          union all (select -1, %2$s from %4$s where %8$s in (%9$s) limit %10$d)) using (%2$s)
        where %7$s is null and %6$s order by %2$s"""
            .formatted(
                DELIVERY,
                ROW,
                columns.stream().map(RawColumn::value).collect(Collectors.joining(", ")),
                RawTable.NAME,
                LAST_ROWS - 1,
                deliveries,
                REASON,
                columns.get(0).value(),
                USUAL_LABELS,
                LAST_ROWS);
    return session.list(
        query,
        row -> {
          Map<RawColumn, String> values = new LinkedHashMap<>();
          for (int index = 0; index < columns.size(); index++) {
            String value = row.textOrNull(index + 3);
            if (value != null && !value.isBlank()) {
              values.put(columns.get(index), value);
            }
          }
          return new Edge((int) row.number(0), row.number(1), row.flag(2), values);
        });
  }

  /** A first row of nothing but units, one of which stands over numbers that have no type yet. */
  private Optional<String> units(Edge edge) {
    if (!edge.values().values().stream().allMatch(value -> UNIT.matcher(value.strip()).matches())) {
      return Optional.empty();
    }
    return edge.values().keySet().stream()
        .filter(column -> column.target() == null && standsAlone(edge, column))
        .findFirst()
        .map(column -> when(edge, column, "units"));
  }

  /** A label such as Total among numbers or dates, or beside the sum of the rows above. */
  private Optional<String> totals(Edge edge) {
    return edge.values().entrySet().stream()
        .filter(cell -> TOTAL.matcher(cell.getValue().strip()).matches())
        .map(Map.Entry::getKey)
        .filter(column -> !isDeclaredText(column))
        .filter(
            column ->
                (column.target() == null && standsAlone(edge, column)) || addsUp(edge, column))
        .findFirst()
        .map(column -> when(edge, column, "totals"));
  }

  private static boolean isDeclaredText(RawColumn column) {
    Target target = column.target();
    return target != null
        && target.kind() == Target.Kind.TEXT
        && target.origin() == Target.Origin.DECLARED;
  }

  /** Whether the column's other values are all numbers or dates, but for further totals. */
  private boolean standsAlone(Edge edge, RawColumn column) {
    String text = Patterns.trimmed(column.value());
    return holds(
        "select bool_and(%s) %s and not %s"
            .formatted(Patterns.matches(text, NUMBER_OR_DATE), edge.others(), isTotal(text)));
  }

  /** Whether one of the row's numbers is the sum of two or more others, in either notation. */
  private boolean addsUp(Edge edge, RawColumn label) {
    List<String> sums = new ArrayList<>(List.of("false"));
    edge.values()
        .forEach(
            (column, value) -> {
              for (Notation notation : List.of(Notation.DECIMAL_POINT, Notation.DECIMAL_COMMA)) {
                if (sums.size() <= MOST_SUMS && value.chars().anyMatch(Character::isDigit)) {
                  sums.add(
                      "(count_if(%1$s <> 0) > 1 and abs(sum(%1$s) - %2$s) < 0.005 + abs(%2$s) * 1e-9)"
                          .formatted(
                              number(notation, column.value()),
                              number(notation, Sql.literal(value))));
                }
              }
            });
    return holds(
        "select %s %s and %s is not true"
            .formatted(String.join(" or ", sums), edge.others(), isTotal(label.value())));
  }

  private static String isTotal(String text) {
    return Patterns.matches(text, TOTAL.pattern().replace("(?iu)", "(?i)"));
  }

  private static String number(Notation notation, String text) {
    return "try_cast(" + notation.standard("trim(" + text + ")") + " as double)";
  }

  private boolean holds(String query) {
    return session.number("select count(*) where (" + query + ")") > 0;
  }

  private static String when(Edge edge, RawColumn column, String what) {
    String value = Sql.literal(edge.values().getOrDefault(column, ""));
    String same =
        edge.values().entrySet().stream()
            .map(cell -> " and " + cell.getKey().value() + " = " + Sql.literal(cell.getValue()))
            .collect(Collectors.joining());
    String name = Sql.identifier(column.name());
    String reason =
        "%s%s, with %s in the column '%s' (to leave it out, set where: (%s is distinct from %3$s); if it is data, declare that column as varchar)"
            .formatted(REASON_START, what, value, column.name(), name);
    return " when %s = %d%s then %s"
        .formatted(DELIVERY, edge.delivery(), same, Sql.literal(reason));
  }
}
