package dev.weir.connectors.spark.load;

import static dev.weir.engine.SqlDialect.INSTANT;
import static dev.weir.engine.SqlDialect.TEXT;
import static dev.weir.engine.SqlDialect.TIMESTAMP;

import dev.weir.base.WeirException;
import dev.weir.connectors.spark.function.Functions;
import dev.weir.connectors.spark.function.ParsedTimes;
import dev.weir.connectors.spark.function.RowHashes;
import dev.weir.connectors.spark.function.TimeFormat;
import dev.weir.connectors.spark.sql.Statement;
import dev.weir.connectors.spark.sql.UserExpression;
import dev.weir.connectors.spark.storage.SparkTypes;
import dev.weir.engine.BeyondEngine;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.types.DuckType;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spark's spelling of what loads generate. */
public record SparkLoadDialect(SqlDialect common, Function<String, Statement> parser)
    implements LoadDialect {
  /** As in RE2: only a line feed ends a line, and case is folded beyond ASCII. */
  private static final String FLAGS = "(?du)";

  /** Unicode's space separators. */
  private static final String SPACES =
      " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";

  @Override
  public boolean hasType(String type) {
    return type.equals("JSON") || SparkTypes.isStorable(type);
  }

  @Override
  public List<Conjunct> conjuncts(String condition) {
    return new UserExpression(parser, condition).conjuncts();
  }

  @Override
  public String renamed(String expression, Function<String, Optional<String>> newName) {
    try {
      return new UserExpression(parser, expression)
          .renamed(name -> newName.apply(name).map(this::identifier));
    } catch (WeirException unparsed) {
      return expression;
    }
  }

  @Override
  public String replacing(Map<String, String> values, Collection<String> dropped) {
    SortedMap<String, String> sorted = new TreeMap<>(values);
    StringBuilder items =
        new StringBuilder(
            common.allBut(Stream.concat(dropped.stream(), sorted.keySet().stream()).toList()));
    sorted.forEach((name, value) -> items.append(", " + value + " as " + identifier(name)));
    return items.toString();
  }

  @Override
  public String converted(String value, String from, String to) {
    boolean isText = from.equals(TEXT) || from.equals("JSON");
    if (from.equals(to) || (isText && to.equals(TEXT))) {
      return value;
    }
    if (to.equals(TEXT)) {
      return isOpaque(from) || from.equals("DOUBLE") || from.equals("FLOAT")
          ? Functions.TEXT + "(" + value + ")"
          : common.text(value, from);
    }
    return isText ? read(value, to) : common.tryCast(value, to);
  }

  /** The second form of each is for spellings that only DuckDB's cast takes. */
  private String read(String text, String type) {
    String usual = common.tryCast(text, type);
    if (isOpaque(type)) {
      throw new BeyondEngine("text has to be read as a " + type);
    }
    return switch (type) {
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" ->
          "coalesce(%s, %s)"
              .formatted(usual, common.tryCast(common.tryCast(text, "DECIMAL(38,0)"), type));
      case TIMESTAMP, INSTANT -> {
        String withSeconds =
            "regexp_replace(%s, %s, '$1:00')".formatted(text, literal("^([^:]+:\\d\\d)(?=[-+Z])"));
        yield "coalesce(%s, %s)".formatted(usual, common.tryCast(withSeconds, type));
      }
      case "JSON" -> "case when try_parse_json(%1$s) is not null then %1$s end".formatted(text);
      default -> usual;
    };
  }

  private static boolean isOpaque(String type) {
    return type.equals("BLOB") || !(DuckType.parse(type) instanceof DuckType.Leaf);
  }

  @Override
  public String pattern(String pattern) {
    return literal(FLAGS + pattern);
  }

  @Override
  public String replaceAll(String text, String pattern, String replacement) {
    return common.replaced(text, pattern, replacement);
  }

  @Override
  public String extractAll(String text, String pattern) {
    return "regexp_extract_all(%s, %s, 0)".formatted(text, pattern(pattern));
  }

  @Override
  public String piece(String text, String separator, int place) {
    return "get(split(%s, %s), %d)".formatted(text, pattern(separator), place - 1);
  }

  @Override
  public String trimmed(String text) {
    return trimmed(text, SPACES);
  }

  @Override
  public String trimmed(String text, String characters) {
    return "btrim(" + text + ", " + literal(characters) + ")";
  }

  /**
   * Spark writes an item out wherever a condition names it, level upon level, until planning takes
   * minutes. It does not do so with an item that it takes to vary.
   */
  @Override
  public String once(String value) {
    return "case when spark_partition_id() >= 0 then " + value + " end";
  }

  @Override
  public String rounded(String number, String digits) {
    return "%s(cast(%s as double), %s)".formatted(Functions.ROUNDED, number, digits);
  }

  @Override
  public String bytes(String text) {
    return "octet_length(" + text + ")";
  }

  @Override
  public String sha256(String text) {
    return "sha2(" + text + ", 256)";
  }

  @Override
  public String parsedTime(String text, List<String> formats) {
    for (String format : formats) {
      if (!TimeFormat.isKnown(format)) {
        throw new BeyondEngine("only DuckDB knows the date format '" + format + "'");
      }
    }
    String time =
        "%s(%s, %s)"
            .formatted(Functions.TIME, text, literal(String.join(ParsedTimes.SEPARATOR, formats)));
    return common.tryCast(time, formats.get(0).contains("%z") ? INSTANT : TIMESTAMP);
  }

  @Override
  public String milliseconds(String moment, String type) {
    return switch (type) {
      case "DATE" -> "(unix_date(" + moment + ") * 86400000L)";
      case INSTANT -> "unix_millis(" + moment + ")";
      default -> "timestampdiff(millisecond, timestamp_ntz '1970-01-01', " + moment + ")";
    };
  }

  @Override
  public String quotient(String dividend, long divisor) {
    return "(" + dividend + " div " + divisor + ")";
  }

  @Override
  public String list(List<String> values, String type) {
    return common.cast("array(" + String.join(", ", values) + ")", type + "[]");
  }

  @Override
  public String item(List<String> values, String type, String index) {
    return "get(" + list(values, type) + ", cast(" + index + " as int))";
  }

  @Override
  public String filtered(String list, String element, String condition) {
    return "filter(%s, %s -> %s)".formatted(list, element, condition);
  }

  @Override
  public String hasElements(String list) {
    return "array_size(" + list + ") > 0";
  }

  @Override
  public String spread(Map<String, List<String>> columns) {
    SortedMap<String, List<String>> sorted = new TreeMap<>(columns);
    int rows = sorted.values().iterator().next().size();
    StringJoiner values = new StringJoiner(", ");
    for (int row = 0; row < rows; row++) {
      for (List<String> column : sorted.values()) {
        values.add(column.get(row));
      }
    }
    return "stack(%d, %s) as (%s)".formatted(rows, values, String.join(", ", sorted.keySet()));
  }

  @Override
  public String member(String json, String path) {
    return "variant_get(parse_json(%s), %s, 'string')".formatted(json, literal(path));
  }

  @Override
  public String record(List<Column> columns) {
    return Functions.JSON + "(" + struct(columns) + ")";
  }

  @Override
  public String commonest(String value, String count, int most) {
    return "slice(sort_array(collect_list(named_struct('n', -%s, 'v', %s)) filter (where %2$s is not null)), 1, %d)"
        .formatted(count, value, most);
  }

  @Override
  public String least(String number, int most) {
    return Functions.LEAST + most + "(cast(" + number + " as double))";
  }

  @Override
  public String greatest(String number, int most) {
    return Functions.GREATEST + most + "(cast(" + number + " as double))";
  }

  @Override
  public String upperBits(String hash) {
    return "shiftrightunsigned(" + hash + ", 24)";
  }

  @Override
  public String rowHash(List<Column> columns) {
    if (columns.isEmpty()) {
      return nullOf("BIGINT");
    }
    if (!columns.stream()
        .map(Column::type)
        .allMatch(type -> type.equals(TEXT) || type.equals("JSON"))) {
      return Functions.HASH + "(" + struct(columns) + ")";
    }
    HexFormat hex = HexFormat.of();
    return columns.stream()
        .map(
            column ->
                "coalesce(cast(%1$s as binary), x''), if(%1$s is null, x'%2$s', x'%3$s')"
                    .formatted(
                        identifier(column.name()),
                        hex.toHexDigits(RowHashes.NULL),
                        hex.toHexDigits(RowHashes.END)))
        .collect(Collectors.joining(", ", Functions.HASH_OF_TEXTS + "(concat(", "))"));
  }

  private String struct(List<Column> columns) {
    return "struct(" + identifiers(columns.stream().map(Column::name).toList()) + ")";
  }

  @Override
  public String oneIn(String value, List<Long> steps, String index) {
    return "pmod(xxhash64(%s), %s) = 0"
        .formatted(value, item(steps.stream().map(String::valueOf).toList(), "BIGINT", index));
  }
}
