package dev.weir.engine;

import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.lake.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The defaults and constraints that statements gave a table. Iceberg has no place for them, so a
 * table property keeps them for later statements. Columns go by their names.
 *
 * @param defaults an expression for each column that has one
 */
public record TableRules(Map<String, String> defaults, List<Constraint> constraints) {
  public static final String PROPERTY = "weir.table-rules";
  public static final TableRules NONE = new TableRules(Map.of(), List.of());

  private static final String NOT_NULL = "NOT NULL";

  /**
   * One constraint.
   *
   * @param sql as it stands in CREATE TABLE
   */
  public record Constraint(String sql, List<String> columns) {
    public Constraint {
      columns = List.copyOf(columns);
    }
  }

  public TableRules {
    defaults = Collections.unmodifiableSortedMap(new TreeMap<>(defaults));
    constraints = List.copyOf(constraints);
  }

  public static TableRules of(Relation table) {
    String stored = table.properties().get(PROPERTY);
    return stored == null ? NONE : Json.read(stored, TableRules.class);
  }

  /** Whether a new row must be checked against the stored ones. */
  public boolean hasKey() {
    return constraints.stream()
        .anyMatch(rule -> rule.sql().startsWith("PRIMARY KEY") || rule.sql().startsWith("UNIQUE"));
  }

  /** The bracketed part of a CREATE TABLE. A constraint on a column that has gone is left out. */
  public String definition(List<Column> columns) {
    List<String> elements = new ArrayList<>();
    for (Column column : columns) {
      String value = defaults.get(column.name());
      boolean required = constraints.contains(new Constraint(NOT_NULL, List.of(column.name())));
      elements.add(
          Sql.identifier(column.name())
              + " "
              + column.type()
              + (value == null ? "" : " default (" + value + ")")
              + (required ? " not null" : ""));
    }
    Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
    constraints.stream()
        .filter(rule -> !rule.sql().equals(NOT_NULL) && names.containsAll(rule.columns()))
        .forEach(rule -> elements.add(rule.sql()));
    return "(" + String.join(", ", elements) + ")";
  }
}
