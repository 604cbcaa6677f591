package dev.weir.check;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.types.DuckType;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the rows that a unit test writes down into SQL. */
public final class Fixtures {
  private Fixtures() {}

  /** A query of the rows with exactly these columns. One that a row leaves out is null. */
  public static String query(List<Yaml> rows, List<Column> columns, SqlDialect dialect) {
    List<String> tuples = new ArrayList<>();
    for (Yaml row : rows) {
      Map<Column, Yaml> cells = new HashMap<>();
      row.entries().values().forEach(cell -> cells.put(columnOf(cell, columns), cell));
      tuples.add(tuple(cells, columns, dialect));
    }
    return "select * from (values %s) fixture(%s)%s"
        .formatted(
            rows.isEmpty() ? tuple(Map.of(), columns, dialect) : String.join(",\n", tuples),
            dialect.identifiers(columns.stream().map(Column::name).toList()),
            rows.isEmpty() ? " where false" : "");
  }

  /** Those of the columns that any row names, in their own order. */
  static List<Column> named(List<Yaml> rows, List<Column> columns) {
    Set<Column> named = new HashSet<>();
    rows.forEach(row -> row.entries().values().forEach(cell -> named.add(columnOf(cell, columns))));
    return columns.stream().filter(named::contains).toList();
  }

  private static Column columnOf(Yaml cell, List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(cell.key()))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_CONFIG, "These rows can have no column '%s'.", cell.key())
                    .at(cell.location())
                    .withHint("The columns are: " + String.join(", ", names) + ".")
                    .suggesting(cell.key(), names)
                    .toException());
  }

  private static String tuple(Map<Column, Yaml> cells, List<Column> columns, SqlDialect dialect) {
    return columns.stream()
        .map(
            column ->
                dialect.cast(
                    cells.containsKey(column) ? value(cells.get(column), column, dialect) : "null",
                    column.type()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String value(Yaml cell, Column column, SqlDialect dialect) {
    // YAML reads a fraction as a double, which has fewer digits than a decimal may.
    if (cell.plain() instanceof Double && column.type().startsWith("DECIMAL")) {
      return dialect.literal(cell.text());
    }
    return column.type().equals("JSON") && (cell.isList() || cell.isMapping())
        ? dialect.literal(Json.write(Objects.requireNonNull(cell.plain())))
        : literal(cell, DuckType.parse(column.type()), dialect);
  }

  private static String literal(Yaml cell, DuckType type, SqlDialect dialect) {
    if (cell.isList()) {
      return dialect.list(
          cell.items().stream().map(item -> literal(item, type.part(""), dialect)).toList());
    }
    if (cell.isMapping()) {
      Map<String, String> members = new LinkedHashMap<>();
      cell.entries()
          .values()
          .forEach(
              field -> members.put(field.key(), literal(field, type.part(field.key()), dialect)));
      return dialect.record(members, type.sql());
    }
    Object value = cell.plain();
    boolean isWord = value instanceof Double number && !Double.isFinite(number);
    return cell.isText() || isWord ? dialect.literal(String.valueOf(value)) : String.valueOf(value);
  }
}
