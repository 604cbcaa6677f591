package dev.weir.load.records;

import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Field;
import dev.weir.load.source.Field.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Rows that have the same columns, such as the messages that were written with one schema. */
public record Part(String rows, List<Field> fields) {
  private static final String TEXT = "VARCHAR";

  /**
   * The rows of several parts as one, with columns matched by name. A column whose types differ
   * gets the type that all of them cast to.
   *
   * @param kept columns that every part's rows have, and that the result is to have too
   */
  public static Part union(Session session, List<Part> parts, String kept) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Map<String, List<Field>> columns = new LinkedHashMap<>();
    for (Part part : parts) {
      part.fields.forEach(
          field -> columns.computeIfAbsent(key(field), unused -> new ArrayList<>()).add(field));
    }
    Map<String, Field> merged = new LinkedHashMap<>();
    columns.forEach((key, all) -> merged.put(key, merge(session, all, "part" + merged.size())));
    StringJoiner rows = new StringJoiner(" union all by name ");
    for (Part part : parts) {
      StringBuilder select = new StringBuilder("select " + kept);
      for (Field field : part.fields) {
        Field column = Objects.requireNonNull(merged.get(key(field)));
        String type = column.form() == Form.TYPED ? column.type() : TEXT;
        select.append(", cast(%s as %s) as %s".formatted(field.value(), type, column.value()));
      }
      rows.add(select + " from (" + part.rows + ")");
    }
    return new Part(rows.toString(), List.copyOf(merged.values()));
  }

  private static String key(Field field) {
    return DeliveredNames.fold(field.name());
  }

  private static Field merge(Session session, List<Field> all, String value) {
    Field first = all.get(0);
    List<String> types =
        all.stream()
            .filter(each -> each.form() != Form.INFERRED)
            .map(Field::type)
            .distinct()
            .toList();
    if (types.size() <= 1 && all.stream().allMatch(each -> each.form() == first.form())) {
      return new Field(first.name(), value, first.type(), first.form());
    }
    String type = types.size() == 1 ? types.get(0) : common(session, types);
    boolean nested = type.endsWith("]") || type.startsWith("STRUCT") || type.startsWith("MAP");
    return nested || type.equals(TEXT)
        ? Field.typed(first.name(), value, type)
        : Field.checked(first.name(), value, type);
  }

  private static String common(Session session, List<String> types) {
    String values = types.stream().map(type -> "null::" + type).collect(Collectors.joining(", "));
    try {
      return session.describe("select coalesce(" + values + ")").get(0).type();
    } catch (SqlException unrelated) {
      return TEXT;
    }
  }
}
