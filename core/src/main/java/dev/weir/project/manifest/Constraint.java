package dev.weir.project.manifest;

import dev.weir.base.Location;
import java.util.List;
import java.util.Optional;

/**
 * One constraint of a contract.
 *
 * @param columns for the constraint of a column, that column
 * @param expression SQL
 * @param to the id of the node that a foreign key points at, if it was named with {@code to}
 */
public record Constraint(
    Type type,
    Optional<String> name,
    List<String> columns,
    Optional<String> expression,
    Optional<String> to,
    List<String> toColumns,
    Location location) {
  /** dbt's kinds of constraint. */
  public enum Type {
    NOT_NULL,
    UNIQUE,
    PRIMARY_KEY,
    FOREIGN_KEY,
    CHECK,
    CUSTOM
  }
}
