package dev.weir.engine.duckdb;

import dev.weir.base.Sql;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.DuckType.Leaf;
import java.util.Set;

/** Casts that never change a value. DuckDB's own round, truncate and drop offsets quietly. */
final class Casts {
  /** The types that have values which the type that stores them cannot hold. */
  private static final Set<String> WIDER_THAN_STORED =
      Set.of("HUGEINT", "UHUGEINT", "TIME_NS", "TIMESTAMP_NS", "TIMESTAMPTZ_NS");

  /** The types that keep all of any text that they accept. */
  private static final Set<String> READ_EXACTLY =
      Set.of("BOOLEAN", "UUID", "INTERVAL", "JSON", "ENUM", "BLOB", "TIME WITH TIME ZONE");

  private Casts() {}

  /** A cast that is known to be exact, or the value itself if it has the type already. */
  static String plain(String value, DuckType from, DuckType to) {
    return from.equals(to) ? value : "cast(" + value + " as " + to.sql() + ")";
  }

  /** A column's value in the type that stores it in files. */
  static String stored(String column, DuckType from, DuckType to) {
    String value = Sql.identifier(column);
    return from.hasLeaf(leaf -> WIDER_THAN_STORED.contains(leaf.sql()))
        ? checked(value, from, to, column, "Cast it to varchar, or to a narrower type.")
        : plain(value, from, to);
  }

  /** A value in the type of the column that is to take it. */
  static String exact(String value, DuckType from, DuckType to, String column) {
    return from.equals(to) || from.equals(Leaf.NULL) || to.equals(Leaf.VARCHAR)
        ? plain(value, from, to)
        : checked(value, from, to, column, "Cast the value yourself, or widen the column.");
  }

  /** True where two values are the same. Plain equality takes 30 days for a month, and -0 for 0. */
  static String identical(String left, String right, DuckType type) {
    if (type.equals(Leaf.VARCHAR)) {
      // As bytes, so that no collation applies.
      return same("encode(" + left + ")", "encode(" + right + ")");
    }
    if (type instanceof Leaf leaf && leaf.isFloating()) {
      return same(left, right) + " and " + same("signbit(" + left + ")", "signbit(" + right + ")");
    }
    return type.hasLeaf(leaf -> leaf.isFloating() || leaf.sql().equals("INTERVAL"))
        ? same(text(left), text(right))
        : same(left, right);
  }

  /** An expression that fails the statement as bad data, showing a value between two texts. */
  static String refusal(String before, String value, String after) {
    return "error(concat(%s, left(%s, 200), %s))"
        .formatted(
            Sql.literal(EngineError.BAD_DATA_MARK + before), text(value), Sql.literal(after));
  }

  private static String checked(
      String value, DuckType from, DuckType to, String column, String hint) {
    String cast = attempt(value, to);
    String fits =
        from.equals(Leaf.VARCHAR) && to instanceof Leaf leaf
            ? textFits(value, leaf)
            : same(attempt(cast, from), value);
    String refusal =
        refusal(
            "Column '" + column + "' is stored as " + to.sql() + ", which cannot hold '",
            value,
            "' exactly.\n" + hint);
    return "case when %s is null or %s then %s else %s end".formatted(value, fits, cast, refusal);
  }

  /** Text has many spellings of one value, so it need not come back letter for letter. */
  private static String textFits(String value, Leaf to) {
    String cast = attempt(value, to);
    if (READ_EXACTLY.contains(to.family())) {
      return cast + " is not null";
    }
    if (to.family().equals("DATE") || to.family().startsWith("TIMESTAMP")) {
      Leaf instant = new Leaf("TIMESTAMPTZ");
      String spelledOut = "not regexp_matches(%s, '\\.\\d{6}\\d*[1-9]')".formatted(value);
      return "(%s = %s or %s = %s and %s)"
          .formatted(
              text(cast), value, attempt(cast, instant), attempt(value, instant), spelledOut);
    }
    return withoutTrailingZeros(text(cast)) + " = " + withoutTrailingZeros(value);
  }

  private static String withoutTrailingZeros(String text) {
    return "regexp_replace(%s, '\\.0*$|(\\.\\d*[1-9])0+$', '\\1')".formatted(text);
  }

  private static String attempt(String value, DuckType type) {
    return "try_cast(" + value + " as " + type.sql() + ")";
  }

  private static String text(String value) {
    return "cast(" + value + " as varchar)";
  }

  private static String same(String left, String right) {
    return "(" + left + " is not distinct from " + right + ")";
  }
}
