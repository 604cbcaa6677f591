package dev.weir.check;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the rows that a unit test writes down into SQL. */
public final class Fixtures {
  private Fixtures() {}

  /** A query of the rows with exactly these columns. One that a row leaves out is null. */
  public static String query(List<Yaml> rows, List<Column> columns) {
    List<String> tuples = new ArrayList<>();
    for (Yaml row : rows) {
      Map<Column, Yaml> cells = new HashMap<>();
      row.entries().values().forEach(cell -> cells.put(columnOf(cell, columns), cell));
      tuples.add(tuple(cells, columns));
    }
    return "select * from (values %s) fixture(%s)%s"
        .formatted(
            rows.isEmpty() ? tuple(Map.of(), columns) : String.join(",\n", tuples),
            Sql.identifiers(columns.stream().map(Column::name).toList()),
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

  private static String tuple(Map<Column, Yaml> cells, List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                "cast(%s as %s)"
                    .formatted(
                        cells.containsKey(column) ? value(cells.get(column), column) : "null",
                        column.type()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String value(Yaml cell, Column column) {
    // YAML reads a fraction as a double, which has fewer digits than a decimal may.
    if (cell.plain() instanceof Double && column.type().startsWith("DECIMAL")) {
      return Sql.literal(cell.text());
    }
    return column.type().equals("JSON") && (cell.isList() || cell.isMapping())
        ? Sql.literal(Json.write(Objects.requireNonNull(cell.plain())))
        : literal(cell);
  }

  private static String literal(Yaml cell) {
    if (cell.isList()) {
      return cell.items().stream()
          .map(Fixtures::literal)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (cell.isMapping()) {
      return cell.entries().values().stream()
          .map(field -> Sql.literal(field.key()) + ": " + literal(field))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    Object value = cell.plain();
    boolean isWord = value instanceof Double number && !Double.isFinite(number);
    return cell.isText() || isWord ? Sql.literal(String.valueOf(value)) : String.valueOf(value);
  }
}
