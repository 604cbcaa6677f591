package dev.weir.project.relation;

import dev.weir.base.EngineKind;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * dbt's Column. Each of its sizes is a number or None. As in dbt-duckdb, a column of a relation has
 * its sizes within its {@code dtype} alone, as in {@code DECIMAL(12,2)}.
 */
public record ColumnObject(
    String name, String dtype, Object size, Object precision, Object scale, EngineKind engine)
    implements TemplateObject {
  private static final String STRUCT = "struct(";
  private static final long USUAL_LENGTH = 256;
  private static final Set<String> STRINGS =
      Set.of("text", "varchar", "character", "character varying");
  private static final Set<String> DECIMALS = Set.of("numeric", "decimal");
  private static final Set<String> FLOATS = Set.of("real", "float", "float4", "float8", "double");
  private static final Set<String> INTEGERS =
      Set.of(
          ("tinyint smallint integer bigint hugeint utinyint usmallint uinteger ubigint"
                  + " int int1 int2 int4 int8 short long signed")
              .split(" ", -1));

  public static ColumnObject of(String name, String dtype, EngineKind engine) {
    return new ColumnObject(name, dtype, None.NONE, None.NONE, None.NONE, engine);
  }

  @Override
  public String typeName() {
    return engine == EngineKind.SPARK ? "SparkColumn" : "DuckDBColumn";
  }

  @Override
  public @Nullable Object attribute(String attribute) {
    return switch (attribute) {
      case "name", "column" -> name;
      case "quoted" -> engine.identifier(name);
      case "dtype" -> dtype;
      case "data_type", "expanded_data_type" -> dataType();
      case "char_size" -> size;
      case "numeric_precision" -> precision;
      case "numeric_scale" -> scale;
      case "fields" -> Values.from(fields());
      default -> method(attribute);
    };
  }

  private @Nullable Callable method(String method) {
    return switch (method) {
      case "is_string" -> call -> call.none(method, isAny(STRINGS));
      case "is_numeric" -> call -> call.none(method, isAny(DECIMALS));
      case "is_float" -> call -> call.none(method, isAny(FLOATS));
      case "is_integer" -> call -> call.none(method, isAny(INTEGERS));
      case "is_number" ->
          call -> call.none(method, isAny(INTEGERS) || isAny(DECIMALS) || isAny(FLOATS));
      case "is_struct" -> call -> call.none(method, isStruct());
      case "string_size" -> call -> call.none(method, stringSize());
      case "flatten" -> call -> call.none(method, Values.from(flatten()));
      case "literal" -> call -> Values.str(call.only(method, "value")) + "::" + dataType();
      case "can_expand_to" ->
          call ->
              call.only(method, "other_column") instanceof ColumnObject other
                  && isAny(STRINGS)
                  && other.isAny(STRINGS)
                  && Values.less(stringSize(), other.stringSize());
      default -> new ColumnClass(engine).attribute(method);
    };
  }

  private boolean isAny(Set<String> types) {
    String type = dtype.toLowerCase(Locale.ROOT);
    return types.contains(engine == EngineKind.SPARK && type.equals("string") ? "text" : type);
  }

  private boolean isStruct() {
    return dtype.toLowerCase(Locale.ROOT).startsWith(STRUCT) && dtype.endsWith(")");
  }

  private Object stringSize() {
    if (!isAny(STRINGS)) {
      throw new TemplateException("string_size() needs a column of text, and " + name + " is not.");
    }
    return dtype.equals("text") || size == None.NONE ? USUAL_LENGTH : size;
  }

  private String dataType() {
    if (isAny(STRINGS)) {
      return new ColumnClass(engine).stringType(stringSize());
    }
    return isAny(DECIMALS) ? ColumnClass.numericType(dtype, precision, scale) : dtype;
  }

  /** This column, or for a struct each of its leaves under a dotted name. */
  public List<ColumnObject> flatten() {
    return isStruct()
        ? fields().stream()
            .flatMap(field -> of(name + "." + field.name, field.dtype, engine).flatten().stream())
            .toList()
        : List.of(this);
  }

  /** A struct's fields. A quoted name keeps its quotes, so that a dotted name is valid SQL. */
  private List<ColumnObject> fields() {
    List<ColumnObject> fields = new ArrayList<>();
    int start = STRUCT.length();
    int space = -1;
    int depth = 0;
    char quote = 0;
    for (int at = start; at < (isStruct() ? dtype.length() : 0); at++) {
      char character = dtype.charAt(at);
      if (quote != 0 || character == '"' || character == '\'') {
        quote = quote == 0 ? character : quote == character ? 0 : quote;
      } else if (character == ' ' && space < 0 && !dtype.substring(start, at).isBlank()) {
        space = at;
      } else if (depth == 0 && space >= 0 && (character == ',' || character == ')')) {
        fields.add(
            of(dtype.substring(start, space).strip(), dtype.substring(space, at).strip(), engine));
        start = at + 1;
        space = -1;
      } else if (character == '(' || character == ')') {
        depth += character == '(' ? 1 : -1;
      }
    }
    return fields;
  }

  @Override
  public String repr() {
    return "%s(column=%s, dtype=%s)".formatted(typeName(), Values.repr(name), Values.repr(dtype));
  }
}
