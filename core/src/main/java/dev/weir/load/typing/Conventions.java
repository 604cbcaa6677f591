package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.load.rows.Edge;
import dev.weir.project.loads.Setting;
import dev.weir.project.loads.TextOptions;
import dev.weir.project.loads.TextOptions.DecimalMark;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known, before any value is seen, of how deliveries write numbers and dates.
 *
 * @param delimiters of each delivery that is delimited text; the others use standard notation
 * @param edges the rows of those deliveries that may be units or totals
 */
public record Conventions(
    Style style, TextOptions options, Map<Integer, String> delimiters, List<Edge> edges) {
  public Conventions(Style style, TextOptions options, Map<Integer, String> delimiters) {
    this(style, options, delimiters, List.of());
  }

  /** For text that programs have written, and not people. */
  public static final Conventions STANDARD =
      new Conventions(
          Style.LOAD,
          new TextOptions(
              StandardCharsets.UTF_8,
              null,
              "",
              "",
              null,
              List.of(),
              null,
              List.of(),
              TextOptions.EmptyRows.SKIPPED),
          Map.of());

  private static final Set<Shape> SHOW_POINT = Set.of(Shape.POINT, Shape.COMMA_GROUPS);
  private static final Set<Shape> SHOW_COMMA = Set.of(Shape.COMMA, Shape.POINT_GROUPS);
  private static final List<String> CLOCKS = List.of("", " %H:%M:%S", " %H:%M", " %H:%M:%S.%f");

  /** Whose rules of inference apply. */
  public enum Style {
    LOAD,
    /** dbt's: small whole numbers are integers, and only ISO 8601 dates are dates. */
    SEED
  }

  /** Whether a text such as 1.234 or 2026-03-04 can be taken at face value in any delivery. */
  boolean trustsPlain(Target target) {
    if (target.isDateOrTimestamp()) {
      return options.dateFormats().isEmpty();
    }
    if (!target.hasFractions()) {
      return true;
    }
    return options.decimal() == null
        ? style == Style.SEED || !delimiters.containsValue(";")
        : options.decimal() == DecimalMark.POINT;
  }

  /**
   * How a delivery writes a column of numbers. Its own values tell, or else the other columns'.
   *
   * @param all the shapes of all the delivery's columns of numbers
   */
  Notation numbers(int delivery, Set<Shape> own, Set<Shape> all) {
    String delimiter = delimiters.get(delivery);
    if (delimiter == null || (style == Style.SEED && delimiter.equals(","))) {
      return Notation.DECIMAL_POINT;
    }
    if (options.decimal() != null) {
      return options.decimal() == DecimalMark.POINT
          ? Notation.DECIMAL_POINT
          : Notation.DECIMAL_COMMA;
    }
    // A sheet's number cells are written with a point, which says nothing about its text cells.
    boolean isSheet = delimiter.isEmpty();
    if (isSheet && own.contains(Shape.EITHER_POINT)) {
      return Notation.DECIMAL_POINT;
    }
    for (Set<Shape> shapes : isSheet ? List.of(own) : List.of(own, all)) {
      boolean point = !Collections.disjoint(shapes, SHOW_POINT);
      boolean comma = !Collections.disjoint(shapes, SHOW_COMMA);
      if (point && comma) {
        return delimiter.equals(",") ? Notation.DECIMAL_POINT : Notation.UNKNOWN_MARK;
      }
      if (point || comma) {
        return point ? Notation.DECIMAL_POINT : Notation.DECIMAL_COMMA;
      }
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    boolean doubtful =
        own.contains(Shape.EITHER_COMMA)
            || (own.contains(Shape.EITHER_POINT) && style == Style.LOAD && delimiter.equals(";"));
    return doubtful ? Notation.UNKNOWN_MARK : Notation.DECIMAL_POINT;
  }

  /** Whether 1,5 may as well be a list as a number, in a column that has no type yet. */
  boolean mayListWithCommas(int delivery) {
    return options.decimal() == null && ",".equals(delimiters.get(delivery));
  }

  /** As {@link #numbers}, for a column of dates. */
  static Notation dates(Set<Shape> own, Set<Shape> all) {
    for (Set<Shape> shapes : List.of(own, all)) {
      boolean day = shapes.contains(Shape.DAY_FIRST);
      boolean month = shapes.contains(Shape.MONTH_FIRST);
      if (day && month) {
        return Notation.UNKNOWN_ORDER;
      }
      if (day || month) {
        return day ? Notation.DAY_FIRST : Notation.MONTH_FIRST;
      }
    }
    return own.contains(Shape.EITHER_ORDER) ? Notation.UNKNOWN_ORDER : Notation.DAY_FIRST;
  }

  /** SQL that spells a text in ISO 8601 if it is in one of the load's date formats. */
  String formatted(LoadDialect sql, String text) {
    if (options.dateFormats().isEmpty()) {
      return text;
    }
    String parsed =
        options.dateFormats().stream()
            .map(Setting::text)
            .flatMap(Conventions::withClocks)
            .map(format -> formatted(sql, text, format))
            .collect(Collectors.joining(", "));
    return "coalesce(" + parsed + ", " + text + ")";
  }

  private static String formatted(LoadDialect sql, String text, String format) {
    String time = sql.parsedTime(text, List.of(format));
    String spelt =
        hasClock(format)
            ? sql.printed(time, format.contains("%z") ? SqlDialect.INSTANT : SqlDialect.TIMESTAMP)
            : sql.printed("cast(" + time + " as date)", "DATE");
    // %Y also takes two digits, as a year of the first century.
    return "nullif(" + sql.extract(spelt, "^[1-9].*", 0) + ", '')";
  }

  private static Stream<String> withClocks(String format) {
    return hasClock(format) ? Stream.of(format) : CLOCKS.stream().map(clock -> format + clock);
  }

  private static boolean hasClock(String format) {
    return format.matches(".*%-?[HIMSTXcfgn].*");
  }

  /** What a doubtful value is said to be, with the way to settle it. */
  String doubt(Notation unknown) {
    if (unknown == Notation.UNKNOWN_ORDER) {
      return " is ambiguous: the day or the month may come first ("
          + (style == Style.SEED
              ? "write dates as 2026-03-04)"
              : "set from.date_format to '%d/%m/%Y' or '%m/%d/%Y')");
    }
    return " is ambiguous: its mark may or may not be a decimal one ("
        + (style == Style.SEED
            ? "write numbers as 1234.5)"
            : "set from.decimal to '.' or ',', or declare the column as varchar)");
  }
}
