package dev.weir.project.result;

import dev.weir.jinja.library.Library;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.JsonText;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of column that dbt's result tables have, and how a database's values become theirs. */
public enum DataType implements TemplateObject {
  INTEGER("Integer", "integer"),
  NUMBER("Number", "float8"),
  DATE("Date", "date"),
  DATE_TIME("DateTime", "timestamp without time zone"),
  BOOLEAN("Boolean", "boolean"),
  TEXT("Text", "text");

  private final String className;
  private final String sql;

  DataType(String className, String sql) {
    this.className = className;
    this.sql = sql;
  }

  /** The kind of a column that holds a value. dbt takes a column of nulls for one of integers. */
  static DataType of(@Nullable Object plain) {
    if (plain == null || plain instanceof Long || plain instanceof BigInteger) {
      return INTEGER;
    } else if (plain instanceof Number) {
      return NUMBER;
    } else if (plain instanceof LocalDate) {
      return DATE;
    } else if (plain instanceof LocalDateTime || plain instanceof OffsetDateTime) {
      return DATE_TIME;
    }
    return plain instanceof Boolean ? BOOLEAN : TEXT;
  }

  /** The template's value: a float becomes a Decimal, and a list or a struct becomes JSON text. */
  Object convert(@Nullable Object plain) {
    Object value = Library.from(plain);
    if (value instanceof Double real && Double.isFinite(real)) {
      return new BigDecimal(Numbers.repr(real));
    } else if (value instanceof List || value instanceof Dict) {
      return JsonText.dumps(forJson(value));
    }
    return this == TEXT && value != None.NONE ? Values.str(value) : value;
  }

  /** A value with what JSON has no form for turned into numbers and text. */
  static Object forJson(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(DataType::forJson).toList();
    } else if (value instanceof Dict dict) {
      Dict plain = new Dict();
      dict.entries().forEach(each -> plain.put(forJson(each.getKey()), forJson(each.getValue())));
      return plain;
    } else if (value instanceof TemplateObject object) {
      return object.attribute("isoformat") instanceof Callable method
          ? method.call(Arguments.of())
          : object.str();
    }
    return value instanceof BigDecimal decimal ? (Object) Numbers.toDouble(decimal) : value;
  }

  String sql() {
    return sql;
  }

  @Override
  public String typeName() {
    return className;
  }

  @Override
  public String repr() {
    return "<agate.data_types." + className + ">";
  }
}
