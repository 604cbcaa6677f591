package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that gives one column its typed values. It stands over {@link #prepare}d raw rows.
 *
 * @param value null for a value that does not fit
 * @param check null if every value is known to fit
 */
public record Conversion(
    LoadDialect sql, RawColumn column, Target target, String value, @Nullable Check check) {
  private static final int SHOWN_CHARACTERS = 200;

  /**
   * @param standard the text in standard notation
   * @param doubtful true for a text that can be read in two ways
   * @param doubt what is said of such a text
   */
  record Check(String standard, String doubtful, String doubt) {}

  static Conversion unchecked(LoadDialect sql, RawColumn column, Target target, String value) {
    return new Conversion(sql, column, target, value, null);
  }

  /** The engine's own cast, for values that are known to lose nothing by it. */
  static Conversion plain(LoadDialect sql, RawColumn column, Target target) {
    return unchecked(
        sql, column, target, sql.converted(column.value(), column.held(), target.type()));
  }

  static Conversion nulls(LoadDialect sql, RawColumn column, Target target) {
    return unchecked(sql, column, target, sql.nullOf(target.type()));
  }

  static Conversion checked(LoadDialect sql, RawColumn column, Target target, Check check) {
    return new Conversion(
        sql, column, target, new ExactCast(sql, target, column.standard()).value(), check);
  }

  /** Whether the column has had no value to give it a type, so the one it has is a stand-in. */
  boolean isUntyped() {
    return column.target() == null && value.equals(sql.nullOf(target.type()));
  }

  /** Adds to a query of raw rows what the conversions refer to, so it is worked out only once. */
  static String prepare(String rows, List<Conversion> conversions) {
    return adding(
        rows,
        conversions,
        each -> Objects.requireNonNull(each.check()).standard(),
        RawColumn::standard);
  }

  /** The same, and the values too, for the {@link #settled} conversions. */
  static String settle(String rows, List<Conversion> conversions) {
    return adding(prepare(rows, conversions), conversions, Conversion::value, RawColumn::checked);
  }

  private static String adding(
      String rows,
      List<Conversion> conversions,
      Function<Conversion, String> value,
      Function<RawColumn, String> name) {
    String added =
        conversions.stream()
            .filter(each -> each.check() != null)
            .map(
                each ->
                    ", " + each.sql().once(value.apply(each)) + " as " + name.apply(each.column()))
            .collect(Collectors.joining());
    return added.isEmpty() ? rows : "select *" + added + " from (" + rows + ")";
  }

  /** The same, over rows that have its value already: see {@link #settle}. */
  Conversion settled() {
    return check == null ? this : new Conversion(sql, column, target, column.checked(), check);
  }

  String named() {
    return value + " as " + sql.identifier(column.name());
  }

  /** The raw text, or the value's own where it took the rest of the file to tell its notation. */
  String portable() {
    if (check == null || !(target.isNumber() || target.isDateOrTimestamp())) {
      return column.text(sql);
    }
    String printed = sql.printed(value, target.type());
    String own =
        target.isNumber()
            ? "nullif(" + sql.extract(printed, "^(-?\\d+)(\\.0*)?$", 1) + ", '')"
            : printed;
    return "coalesce(" + own + ", " + column.text(sql) + ")";
  }

  /** True for a value that does not fit. Never null. */
  String misfit() {
    return check == null
        ? "false"
        : "(%s is not null and %s is null)".formatted(column.value(), value);
  }

  /** True for a value that can be read in two ways. Never null. */
  String doubtful() {
    return check == null ? "false" : "coalesce(" + check.doubtful() + ", false)";
  }

  /** For the first of some columns whose value does not fit, the reason; else null. */
  static String reason(LoadDialect sql, List<Conversion> conversions) {
    StringBuilder cases = new StringBuilder();
    for (Conversion each : conversions) {
      if (each.check != null) {
        cases.append(
            " when %s then %s || left(%s, %d) || %s || case when %s then %s else %s end"
                .formatted(
                    each.misfit(),
                    sql.literal("column '" + each.column.name() + "': '"),
                    each.column.text(sql),
                    SHOWN_CHARACTERS,
                    sql.literal("'"),
                    each.doubtful(),
                    sql.literal(each.check.doubt()),
                    sql.literal(" does not fit " + each.target.type())));
      }
    }
    return cases.isEmpty() ? sql.nullOf(SqlDialect.TEXT) : "case" + cases + " end";
  }
}
