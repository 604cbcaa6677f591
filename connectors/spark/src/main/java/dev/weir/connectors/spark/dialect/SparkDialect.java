package dev.weir.connectors.spark.dialect;

import dev.weir.base.EngineKind;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.DuckType;
import dev.weir.write.ColumnNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Spark's spelling of what Weir generates. */
public class SparkDialect implements SqlDialect {
  /** Begins the message of a {@link #refusal}, whose last line is the hint. */
  public static final String BAD_DATA_MARK = "weir:bad-data:";

  /** By default Spark leaves null members out, and cuts times to milliseconds. */
  private static final String JSON_OPTIONS =
      """
      map('ignoreNullFields', 'false', 'timeZone', 'UTC',
        'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSx',
        'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')""";

  private final Session session;

  /** The session tells the columns of queries. */
  public SparkDialect(Session session) {
    this.session = session;
  }

  @Override
  public EngineKind engine() {
    return EngineKind.SPARK;
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public List<Token> tokens(String sql) {
    return Tokens.ofSpark(sql);
  }

  @Override
  public String type(String type) {
    // A type that a user has declared may be in Spark's words already.
    return type.matches("(?is)(array|map|struct)\\s*<.*") ? type : spelt(DuckType.parse(type));
  }

  private String spelt(DuckType type) {
    if (type instanceof DuckType.ListOf list) {
      return "array<" + spelt(list.element()) + ">";
    }
    if (type instanceof DuckType.MapOf map) {
      return "map<" + spelt(map.key()) + ", " + spelt(map.value()) + ">";
    }
    if (type instanceof DuckType.StructOf struct) {
      return struct.fields().stream()
          .map(field -> identifier(field.name()) + ": " + spelt(field.type()))
          .collect(Collectors.joining(", ", "struct<", ">"));
    }
    return switch (type.sql().toUpperCase(Locale.ROOT)) {
      case TEXT, "TEXT", "UUID", "JSON" -> "string";
      case TIMESTAMP -> "timestamp_ntz";
      case INSTANT, "TIMESTAMPTZ" -> "timestamp_ltz";
      case "BLOB" -> "binary";
      case "HUGEINT" -> "decimal(38,0)";
      case "\"NULL\"" -> "void";
      default -> type.sql();
    };
  }

  @Override
  public String allBut(Collection<String> names) {
    return names.isEmpty() ? "*" : "* except (" + identifiers(names) + ")";
  }

  @Override
  public String unionByName(List<String> queries) {
    List<List<String>> given =
        queries.stream().map(session::describe).map(ColumnNames::of).toList();
    List<String> all = new ArrayList<>();
    for (List<String> names : given) {
      names.stream().filter(name -> ColumnNames.find(name, all).isEmpty()).forEach(all::add);
    }
    List<String> parts = new ArrayList<>();
    for (int index = 0; index < queries.size(); index++) {
      List<String> own = given.get(index);
      parts.add(
          all.stream()
              .map(
                  name ->
                      (ColumnNames.find(name, own).isEmpty() ? "null as " : "") + identifier(name))
              .collect(
                  Collectors.joining(", ", "select ", " from (\n" + queries.get(index) + "\n)")));
    }
    return String.join(" union all ", parts);
  }

  @Override
  public String withRowIds(String query) {
    return "select *, monotonically_increasing_id() as rowid from (" + query + ")";
  }

  @Override
  public String matches(String text, String pattern) {
    return "regexp_like(" + text + ", " + pattern(pattern) + ")";
  }

  /** As in DuckDB, only a line feed ends a line, and letters of any script have two cases. */
  private String pattern(String pattern) {
    return literal("(?du)" + pattern);
  }

  @Override
  public String matchesWhole(String text, String pattern) {
    return matches(text, "\\A(?:" + pattern + ")\\z");
  }

  @Override
  public String replaced(String text, String pattern, String replacement) {
    return "regexp_replace(%s, %s, %s)".formatted(text, pattern(pattern), literal(replacement));
  }

  @Override
  public String edited(String value, String type, UnaryOperator<String> change) {
    DuckType parsed = DuckType.parse(type);
    if (!parsed.hasLeaf(DuckType.Leaf.VARCHAR::equals)) {
      return value;
    }
    if (parsed instanceof DuckType.ListOf list) {
      return "transform(%s, item -> %s)"
          .formatted(value, edited("item", list.element().sql(), change));
    }
    if (parsed instanceof DuckType.MapOf map) {
      return "transform_values(transform_keys(%s, (name, item) -> %s), (name, item) -> %s)"
          .formatted(
              value,
              edited("name", map.key().sql(), change),
              edited("item", map.value().sql(), change));
    }
    if (parsed instanceof DuckType.StructOf struct) {
      Map<String, String> members = new LinkedHashMap<>();
      for (DuckType.Field field : struct.fields()) {
        members.put(
            field.name(),
            edited(value + "." + identifier(field.name()), field.type().sql(), change));
      }
      return "case when %s is not null then %s end".formatted(value, record(members, type));
    }
    return change.apply(value);
  }

  @Override
  public String inOrder(String items, String query, String column) {
    return "select %s from (select * from (select /*+ repartition(1) */ * from (%s)) sort by %s)"
        .formatted(items, query, column);
  }

  /** Spark's hash passes over a null, so that a value would hash alike in any column. */
  @Override
  public String hash(List<String> values) {
    return values.stream()
        .map(value -> value + ", isnull(" + value + ")")
        .collect(Collectors.joining(", ", "xxhash64(", ")"));
  }

  @Override
  public String text(String value, String type) {
    return type.equals(INSTANT)
        ? "(" + cast(inUtc(value, type), TEXT) + " || '+00')"
        : cast(value, TEXT);
  }

  @Override
  public String exact(String value, String type) {
    if (!(DuckType.parse(type) instanceof DuckType.Leaf leaf)) {
      // A cast to text does not quote the elements, and so has one form for different lists.
      return "to_json(array(" + value + "), " + JSON_OPTIONS + ")";
    }
    return leaf.isFloating() ? cast(value, TEXT) : type.equals(TEXT) ? cast(value, "BLOB") : value;
  }

  @Override
  public String inUtc(String moment, String type) {
    return type.equals(INSTANT)
        ? "(timestamp_ntz '1970-01-01' + unix_micros(%s) * interval '0.000001' second)"
            .formatted(moment)
        : cast(moment, TIMESTAMP);
  }

  @Override
  public String epochSeconds(String moment, String type) {
    String instant = type.equals(INSTANT) ? moment : cast(text(moment, type) + " || 'Z'", INSTANT);
    return "(unix_micros(" + instant + ") / 1e6)";
  }

  @Override
  public String plusMicroseconds(String instant, String count) {
    return "timestamp_micros(unix_micros(" + instant + ") + (" + count + "))";
  }

  @Override
  public String list(List<String> items) {
    return "array(" + String.join(", ", items) + ")";
  }

  @Override
  public String upTo(String last) {
    return "sequence(1, " + last + ")";
  }

  /** A cast pairs a struct's fields by their places. One too many is left for it to refuse. */
  @Override
  public String record(Map<String, String> members, String type) {
    Map<String, String> ordered = new LinkedHashMap<>();
    DuckType wanted = DuckType.parse(type);
    if (wanted instanceof DuckType.StructOf struct) {
      struct.fields().forEach(field -> ordered.put(field.name(), "null"));
    }
    List<String> fields = List.copyOf(ordered.keySet());
    members.forEach(
        (name, value) -> ordered.put(ColumnNames.find(name, fields).orElse(name), value));
    return ordered.entrySet().stream()
        .map(member -> literal(member.getKey()) + ", " + member.getValue())
        .collect(
            Collectors.joining(
                ", ", wanted instanceof DuckType.MapOf ? "map(" : "named_struct(", ")"));
  }

  @Override
  public String each(String list) {
    return "explode(" + list + ")";
  }

  @Override
  public String size(String list) {
    return "array_size(" + list + ")";
  }

  @Override
  public String distinctSize(String list) {
    return size("array_distinct(" + list + ")");
  }

  @Override
  public String json(List<Column> columns) {
    return columns.stream()
        .map(column -> literal(column.name()) + ", " + member(column))
        .collect(Collectors.joining(", ", "to_json(named_struct(", "), " + JSON_OPTIONS + ")"));
  }

  /** In the form that DuckDB gives it, as far as that is plain. */
  private String member(Column column) {
    String value = identifier(column.name());
    return switch (column.type()) {
      case TIMESTAMP, INSTANT, "\"NULL\"" -> text(value, column.type());
      default -> value;
    };
  }

  @Override
  public String jsonMember(String json, String name) {
    return "try_element_at(from_json(%s, 'map<string, string>'), %s)"
        .formatted(json, literal(name));
  }

  @Override
  public String refusal(String before, String value, String after) {
    return "raise_error(concat_ws('', %s, left(%s, 200), %s))"
        .formatted(literal(BAD_DATA_MARK + before), cast(value, TEXT), literal(after));
  }
}
