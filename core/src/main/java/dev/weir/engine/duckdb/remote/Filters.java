package dev.weir.engine.duckdb.remote;

import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads the filters of a scan, as DuckDB's plan prints them, into an Iceberg expression that is
 * true of at least the same rows. Whatever it does not know is true. DuckDB brackets every
 * operation, and has by then folded constants and turned most functions of a date into ranges.
 */
final class Filters {
  private static final Expression ANY = Expressions.alwaysTrue();
  private static final Map<String, Operation> COMPARISONS =
      Map.of(
          "=", Operation.EQ,
          "<", Operation.LT,
          "<=", Operation.LT_EQ,
          ">", Operation.GT,
          ">=", Operation.GT_EQ);

  private static final Pattern VALUE =
      Pattern.compile("''(::[a-z ]+)?|-?\\d+(\\.\\d+)?|true|false");

  private final Map<String, NestedField> columns = new HashMap<>();

  Filters(List<RemoteScan.Field> fields) {
    fields.forEach(field -> columns.put(field.alias(), field.column()));
  }

  /** Filters that all hold, one on a line. */
  Expression read(String text) {
    List<Token> tokens = Tokens.of(text);
    Expression all = ANY;
    int start = 0;
    for (int end = 1; end <= tokens.size(); end++) {
      if (end == tokens.size()
          || text.substring(tokens.get(end - 1).end(), tokens.get(end).start()).contains("\n")) {
        all = Expressions.and(all, condition(tokens.subList(start, end)));
        start = end;
      }
    }
    return all;
  }

  private Expression condition(List<Token> tokens) {
    if (Tokens.is(tokens, 0, "optional") && Tokens.is(tokens, 1, ":")) {
      return condition(tokens.subList(2, tokens.size()));
    }
    Optional<List<Token>> inner = inBrackets(tokens);
    if (inner.isPresent()) {
      return condition(inner.get());
    }
    List<List<Token>> alternatives = split(tokens, "or");
    if (alternatives.size() > 1) {
      return alternatives.stream().map(this::condition).reduce(Expressions::or).orElse(ANY);
    }
    List<List<Token>> parts = split(tokens, "and");
    List<List<Token>> between = split(tokens, "between");
    if (between.size() == 2 && parts.size() == 2) {
      List<List<Token>> ends = split(between.get(1), "and");
      return ends.size() != 2
          ? ANY
          : Expressions.and(
              compare(between.get(0), Operation.GT_EQ, ends.get(0)),
              compare(between.get(0), Operation.LT_EQ, ends.get(1)));
    }
    return parts.size() > 1
        ? parts.stream().map(this::condition).reduce(ANY, Expressions::and)
        : test(tokens);
  }

  private Expression test(List<Token> tokens) {
    if (Tokens.is(tokens, 0, "prefix")) {
      return inBrackets(tokens.subList(1, tokens.size()))
          .map(arguments -> split(arguments, ","))
          .filter(arguments -> arguments.size() == 2)
          .map(arguments -> compare(arguments.get(0), Operation.STARTS_WITH, arguments.get(1)))
          .orElse(ANY);
    }
    int length = Math.min(1, tokens.size());
    List<Token> column = tokens.subList(0, length);
    List<Token> rest = tokens.subList(length, tokens.size());
    if (rest.isEmpty()) {
      return compare(column, Operation.EQ, Tokens.of("true"));
    }
    if (Tokens.is(rest, 0, "in")) {
      return inBrackets(rest.subList(1, rest.size()))
          .map(list -> anyOf(column, split(list, ",")))
          .orElse(ANY);
    }
    if (Tokens.is(rest, 0, "is")) {
      return column(column).map(field -> nullTest(field.name(), shape(rest))).orElse(ANY);
    }
    int sign = Math.min(Tokens.is(rest, 1, "=") ? 2 : 1, rest.size());
    Operation operation = COMPARISONS.get(shape(rest.subList(0, sign)));
    return operation == null ? ANY : compare(column, operation, rest.subList(sign, rest.size()));
  }

  private static Expression nullTest(String name, String words) {
    return switch (words) {
      case "is null" -> Expressions.isNull(name);
      case "is not null" -> Expressions.notNull(name);
      default -> ANY;
    };
  }

  /** A balanced tree, since Iceberg's own {@code in} gives up on bounds for a long list. */
  private Expression anyOf(List<Token> column, List<List<Token>> values) {
    int half = values.size() / 2;
    return half == 0
        ? compare(column, Operation.EQ, values.get(0))
        : Expressions.or(
            anyOf(column, values.subList(0, half)),
            anyOf(column, values.subList(half, values.size())));
  }

  private Expression compare(List<Token> column, Operation operation, List<Token> constant) {
    NestedField field = column(column).orElse(null);
    if (field == null || !VALUE.matcher(shape(constant)).matches()) {
      return ANY;
    }
    Object value;
    try {
      value = value(field.type(), constant.get(0).string().orElseGet(() -> shape(constant)));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException unusual) {
      return ANY;
    }
    if (value == null) {
      return ANY;
    }
    Expression comparison = Expressions.predicate(operation, field.name(), value);
    // To DuckDB, NaN is greater than every number. Iceberg leaves it out of a file's bounds.
    boolean takesNan =
        value instanceof Double && (operation == Operation.GT || operation == Operation.GT_EQ);
    return takesNan ? Expressions.or(comparison, Expressions.isNaN(field.name())) : comparison;
  }

  /** Null for a type, or a value, that the two may order differently. */
  private static @Nullable Object value(Type type, String text) {
    return switch (type.typeId()) {
      case BOOLEAN -> (text.equals("true") || text.equals("false")) ? Boolean.valueOf(text) : null;
      case INTEGER, LONG -> Long.valueOf(text);
      case DOUBLE -> Optional.of(Double.valueOf(text)).filter(Filters::isOrdinary).orElse(null);
      case DECIMAL -> new BigDecimal(text).setScale(((Types.DecimalType) type).scale());
      // The plan leaves out the empty lines of a text.
      case STRING -> text.contains("\n") ? null : text;
      case DATE -> DateTimeUtil.daysFromDate(LocalDate.parse(text));
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC()
              ? DateTimeUtil.microsFromTimestamptz(OffsetDateTime.parse(text.replace(' ', 'T')))
              : DateTimeUtil.microsFromTimestamp(LocalDateTime.parse(text.replace(' ', 'T')));
      default -> null;
    };
  }

  /** Iceberg tells the two zeros apart. */
  private static boolean isOrdinary(double number) {
    return Double.isFinite(number) && number != 0;
  }

  private Optional<NestedField> column(List<Token> tokens) {
    return tokens.size() == 1 && tokens.get(0).isName()
        ? Optional.ofNullable(columns.get(tokens.get(0).text()))
        : Optional.empty();
  }

  /** The text in lower case, with a space only between words, and with its strings empty. */
  private static String shape(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      text.append(index > 0 && token.isName() && tokens.get(index - 1).isName() ? " " : "");
      text.append(token.string().isPresent() ? "''" : token.folded());
    }
    return text.toString();
  }

  private static Optional<List<Token>> inBrackets(List<Token> tokens) {
    int depth = 0;
    for (int index = 0; index < tokens.size(); index++) {
      depth += depthChange(tokens.get(index));
      if (depth == 0) {
        return tokens.get(0).is("(") && index == tokens.size() - 1
            ? Optional.of(tokens.subList(1, index))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private static List<List<Token>> split(List<Token> tokens, String separator) {
    List<List<Token>> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int index = 0; index < tokens.size(); index++) {
      depth += depthChange(tokens.get(index));
      if (depth == 0 && tokens.get(index).is(separator)) {
        parts.add(tokens.subList(start, index));
        start = index + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  private static int depthChange(Token token) {
    if (token.is("(") || token.is("[") || token.is("{") || token.is("case")) {
      return 1;
    }
    return token.is(")") || token.is("]") || token.is("}") || token.is("end") ? -1 : 0;
  }
}
