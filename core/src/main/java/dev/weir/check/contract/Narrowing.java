package dev.weir.check.contract;

import dev.weir.engine.Column;
import dev.weir.project.manifest.DataContract.Field;
import dev.weir.write.ColumnNames;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which changes of a column's type can lose data. Types are as DuckDB writes them. */
public final class Narrowing {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(([0-9]+), *([0-9]+)\\)");
  private static final String ZONED = " WITH TIME ZONE";
  private static final String LIST = "\\[[0-9]*]$";
  private static final List<String> INTEGERS =
      List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT");

  /** The digits of the largest value of each of those. */
  private static final List<Integer> DIGITS = List.of(3, 5, 10, 19, 38);

  private static final List<String> COARSE_TO_FINE =
      List.of(
          "DATE", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP", "TIMESTAMP_NS", "TIME", "TIME_NS");

  /** The decimal digits before and after the point. */
  private record Digits(int whole, int fraction) {}

  private Narrowing() {}

  /** How a promised column changes, in words, if that can lose data. */
  public static Optional<String> of(Field field, List<Column> before, List<Column> after) {
    Column was = ColumnNames.findColumn(field.name(), before).orElse(null);
    Column is = ColumnNames.findColumn(field.name(), after).orElse(null);
    boolean isTyped = field.type() != null || field.physicalType() != null;
    return isTyped && was != null && is != null && canLose(was.type(), is.type())
        ? Optional.of("%s changes from %s to %s".formatted(field.name(), was.type(), is.type()))
        : Optional.empty();
  }

  /** Only numbers, times and lists of them count. A cast to another kind of text fails instead. */
  static boolean canLose(String from, String to) {
    if (from.equals(to)) {
      return false;
    }
    if (from.endsWith("]") && to.endsWith("]")) {
      return canLose(from.replaceFirst(LIST, ""), to.replaceFirst(LIST, ""));
    }
    if (from.matches(PromisedType.NUMBERS)) {
      return !to.matches(PromisedType.NUMBERS) || !fits(from, to);
    }
    return from.endsWith(ZONED)
        || to.endsWith(ZONED)
        || COARSE_TO_FINE.indexOf(to) < COARSE_TO_FINE.indexOf(from);
  }

  private static boolean fits(String from, String to) {
    Digits needed = needed(from).orElse(null);
    if (needed == null) {
      return to.equals("DOUBLE");
    }
    if (to.matches(PromisedType.FLOATS)) {
      // Binary fractions hold few decimal ones exactly.
      return needed.fraction == 0 && needed.whole <= (to.equals("DOUBLE") ? 15 : 7);
    }
    if (isUnsigned(to) && !isUnsigned(from)) {
      return false;
    }
    if (size(from) >= 0 && size(to) >= 0) {
      return size(to) > size(from);
    }
    Digits room = needed(to).orElseThrow();
    int whole = size(to) >= 0 && !to.equals("HUGEINT") ? room.whole - 1 : room.whole;
    return whole >= needed.whole && room.fraction >= needed.fraction;
  }

  /** Empty for a floating-point type. */
  private static Optional<Digits> needed(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(2));
      return Optional.of(new Digits(Integer.parseInt(decimal.group(1)) - scale, scale));
    }
    return size(type) < 0
        ? Optional.empty()
        : Optional.of(new Digits(type.equals("UBIGINT") ? 20 : DIGITS.get(size(type)), 0));
  }

  /** An integer type's rank by width, and negative for any other type. */
  private static int size(String type) {
    return INTEGERS.indexOf(isUnsigned(type) ? type.substring(1) : type);
  }

  private static boolean isUnsigned(String type) {
    return type.startsWith("U");
  }
}
