package dev.weir.connectors.spark.dialect;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.DuckType.Field;
import dev.weir.engine.types.DuckType.Leaf;
import dev.weir.engine.types.DuckType.ListOf;
import dev.weir.engine.types.DuckType.MapOf;
import dev.weir.engine.types.DuckType.StructOf;
import java.util.Optional;
import java.util.stream.Collectors;

/** Casts that never change a value. Even in ANSI mode, Spark's own round and truncate quietly. */
public record SparkCasts(SqlDialect dialect) {
  private static final String HINT = "Cast the value yourself, or widen the column.";

  /** See {@link dev.weir.engine.Storage#convert}. */
  public String convert(Column from, Column to) {
    return exact(
        dialect.identifier(from.name()),
        DuckType.parse(from.type()),
        DuckType.parse(to.type()),
        to);
  }

  /** See {@link dev.weir.engine.Storage#identical}. */
  public String identical(String left, String right, String type) {
    String exact = same(dialect.exact(left, type), dialect.exact(right, type));
    // Only zero has two forms that are equal, and writing a number as text is slow.
    return DuckType.parse(type) instanceof Leaf leaf && leaf.isFloating()
        ? "(%s and (%s != 0 or %s))"
            .formatted(same(left, right), "coalesce(" + left + ", 1)", exact)
        : exact;
  }

  private String exact(String value, DuckType from, DuckType to, Column column) {
    if (from.equals(to)) {
      return value;
    }
    if (to.equals(Leaf.VARCHAR)) {
      return dialect.text(value, from.sql());
    }
    if (from.equals(Leaf.NULL)) {
      return dialect.cast(value, to.sql());
    }
    if (from instanceof ListOf given && to instanceof ListOf wanted) {
      return "transform(%s, item -> %s)"
          .formatted(value, exact("item", given.element(), wanted.element(), column));
    }
    if (from instanceof MapOf given && to instanceof MapOf wanted) {
      return "transform_values(transform_keys(%s, (name, item) -> %s), (name, item) -> %s)"
          .formatted(
              value,
              exact("name", given.key(), wanted.key(), column),
              exact("item", given.value(), wanted.value(), column));
    }
    if (from instanceof StructOf given && to instanceof StructOf wanted) {
      return byName(value, given, wanted, column);
    }
    return checked(value, from, to, column);
  }

  /** Spark's own cast pairs the fields by their places. */
  private String byName(String value, StructOf from, StructOf to, Column column) {
    for (Field field : from.fields()) {
      if (find(field.name(), to).isEmpty()) {
        throw Problem.of(
                ErrorCode.INVALID_DATA,
                "Column '%s' is stored as %s, which cannot hold the field '%s'.",
                column.name(),
                column.type(),
                field.name())
            .withHint(HINT)
            .toException();
      }
    }
    return to.fields().stream()
        .map(
            field ->
                dialect.literal(field.name())
                    + ", "
                    + find(field.name(), from)
                        .map(
                            given ->
                                exact(
                                    value + "." + dialect.identifier(given.name()),
                                    given.type(),
                                    field.type(),
                                    column))
                        .orElse(dialect.cast("null", field.type().sql())))
        .collect(
            Collectors.joining(
                ", ", "case when " + value + " is not null then named_struct(", ") end"));
  }

  private static Optional<Field> find(String name, StructOf struct) {
    return struct.fields().stream()
        .filter(field -> field.name().equalsIgnoreCase(name))
        .findFirst();
  }

  private String checked(String value, DuckType from, DuckType to, Column column) {
    String cast = dialect.tryCast(value, to.sql());
    String fits =
        from.equals(Leaf.VARCHAR) && to instanceof Leaf leaf
            ? textFits(value, cast, leaf)
            : same(dialect.tryCast(cast, from.sql()), value);
    String refusal =
        dialect.refusal(
            "Column '"
                + column.name()
                + "' is stored as "
                + column.type()
                + ", which cannot hold '",
            value,
            "' exactly.\n" + HINT);
    return "case when %s is null or %s then %s else %s end".formatted(value, fits, cast, refusal);
  }

  /** Text has many spellings of one value, so it need not come back letter for letter. */
  private String textFits(String value, String cast, Leaf to) {
    if (to.family().equals("BOOLEAN") || to.family().equals("BLOB")) {
      return cast + " is not null";
    }
    if (to.family().equals("DATE") || to.family().startsWith("TIMESTAMP")) {
      // Spark takes a bare year for its first day, and a bare time of day for today's.
      return "(%s = %s and %s and not %s)"
          .formatted(
              dialect.tryCast(cast, SqlDialect.INSTANT),
              dialect.tryCast(value, SqlDialect.INSTANT),
              dialect.matches(value, "^\\s*\\d+-\\d+-\\d"),
              dialect.matches(value, "\\.\\d{6}\\d*[1-9]"));
    }
    String text = dialect.cast(cast, SqlDialect.TEXT);
    // Spark writes a float from ten million on with an exponent.
    String plain =
        to.isFloating()
            ? "case when abs(%1$s) between 1e-4 and 1e16 then %2$s else %3$s end"
                .formatted(
                    cast,
                    dialect.cast(dialect.tryCast(text, "DECIMAL(38,21)"), SqlDialect.TEXT),
                    text)
            : text;
    return withoutTrailingZeros(plain) + " = " + withoutTrailingZeros(value);
  }

  private String withoutTrailingZeros(String text) {
    return "regexp_replace(%s, %s, '$1')"
        .formatted(text, dialect.literal("\\.0*$|(\\.\\d*[1-9])0+$"));
  }

  private static String same(String left, String right) {
    return "(" + left + " is not distinct from " + right + ")";
  }
}
