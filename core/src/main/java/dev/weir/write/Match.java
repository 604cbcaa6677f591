package dev.weir.write;

import dev.weir.base.Sql;
import dev.weir.engine.SqlDialect;
import java.util.List;

/**
 * When an incoming row and a stored one are versions of the same thing. A null key part matches a
 * null key part.
 *
 * @param conditions all must be true as well. They call the two rows {@link #STORED} and {@link
 *     #INCOMING}; one that names neither is about the stored row.
 */
public record Match(List<Part> key, List<String> conditions) {
  /** What SQL in a write calls the stored row. It is dbt's name, so users' SQL needs no change. */
  public static final String STORED = "DBT_INTERNAL_DEST";

  /** What SQL in a write calls the incoming row. */
  public static final String INCOMING = "DBT_INTERNAL_SOURCE";

  /** One part of a key. */
  public sealed interface Part {
    /** The part's value in a row of the table's columns. */
    String sql(SqlDialect dialect);
  }

  /** A column. */
  public record Named(String column) implements Part {
    @Override
    public String sql(SqlDialect dialect) {
      return dialect.identifier(column);
    }
  }

  /** An expression over the table's columns. */
  public record Computed(String expression) implements Part {
    @Override
    public String sql(SqlDialect dialect) {
      return Sql.enclosed(expression);
    }
  }

  public Match {
    key = List.copyOf(key);
    conditions = List.copyOf(conditions);
  }

  public static Match byColumns(List<String> columns) {
    return new Match(columns.stream().<Part>map(Named::new).toList(), List.of());
  }
}
