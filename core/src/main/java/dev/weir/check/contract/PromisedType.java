package dev.weir.check.contract;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataContract.Field;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The types that a data contract allows a column.
 *
 * @param name a word for a family in lower case, or one type as the engine writes it
 * @param pattern matches the engine's names of those types
 */
record PromisedType(String name, String pattern) {
  static final String INTEGERS = "U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)";
  static final String DECIMALS = "DECIMAL\\([0-9, ]*\\)";
  static final String FLOATS = "FLOAT|DOUBLE";
  static final String NUMBERS = INTEGERS + "|" + DECIMALS + "|" + FLOATS;

  private static final PromisedType ANY_DECIMAL = new PromisedType("decimal", DECIMALS);
  private static final PromisedType ANY = new PromisedType("any", "(?s).*");

  static PromisedType of(Field field, Session session) {
    return physical(field, session).orElseGet(() -> logical(field, session));
  }

  /** Empty if the field has no physical type, or one of another database. */
  static Optional<PromisedType> physical(Field field, Session session) {
    boolean isScalar = field.type() != null && !"array".equals(field.type());
    return Optional.ofNullable(field.physicalType())
        // Some write a length as varchar[50], which the engine would take for an array.
        .filter(type -> !(isScalar && type.endsWith("]")))
        .flatMap(
            type ->
                type.matches("(?i)decimal|numeric")
                    ? Optional.of(ANY_DECIMAL)
                    : exact(type, session));
  }

  private static PromisedType logical(Field field, Session session) {
    String type = field.type();
    if (type == null) {
      return ANY;
    }
    String word = type.toLowerCase(Locale.ROOT);
    return switch (word) {
      case "string" -> new PromisedType(word, "VARCHAR|UUID|JSON|ENUM\\(.*\\)");
      case "integer", "int" -> new PromisedType("integer", INTEGERS);
      case "decimal", "numeric" -> ANY_DECIMAL;
      case "float" -> new PromisedType(word, FLOATS);
      case "number" -> new PromisedType(word, NUMBERS);
      case "timestamp", "datetime" -> new PromisedType("timestamp", "TIMESTAMP[A-Z_ ]*");
      case DataContract.DATE_OR_TIMESTAMP -> new PromisedType(word, "DATE|TIMESTAMP[A-Z_ ]*");
      case "time" -> new PromisedType(word, "TIME( WITH TIME ZONE|_NS)?");
      case "array" -> new PromisedType(word, ".*\\]");
      case "object" -> new PromisedType(word, "(STRUCT|MAP)\\(.*\\)|JSON|VARIANT");
      default ->
          exact(type, session)
              .orElseThrow(
                  () ->
                      Problem.of(ErrorCode.INVALID_CONFIG, "There is no type '%s'.", type)
                          .at(field.location())
                          .withHint(
                              "Use string, integer, decimal, float, number, boolean, date,"
                                  + " timestamp, time, array, object, or a type of DuckDB.")
                          .toException());
    };
  }

  private static Optional<PromisedType> exact(String written, Session session) {
    try {
      String type =
          session.describe("select " + session.dialect().cast("null", written)).get(0).type();
      return Optional.of(new PromisedType(type, Pattern.quote(type)));
    } catch (SqlException unknown) {
      return Optional.empty();
    }
  }

  boolean admits(String type) {
    return type.matches(pattern);
  }

  /** Whether a reader who was promised another type may still count on it. */
  boolean keeps(PromisedType earlier) {
    return name.equals(earlier.name)
        || earlier.admits(name)
        || (earlier.name.equals("VARCHAR") && name.equals("string"))
        || (earlier.name.equals("DATE") && name.equals(DataContract.DATE_OR_TIMESTAMP))
        || (earlier.name.equals(DataContract.DATE_OR_TIMESTAMP) && name.equals("timestamp"))
        || (earlier.name.equals("number") && name.matches("integer|decimal|float"));
  }
}
