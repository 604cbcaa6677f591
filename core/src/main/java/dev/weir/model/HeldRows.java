package dev.weir.model;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.write.TemporaryTable;
import java.util.ArrayList;
import java.util.List;

/**
 * A query's rows, computed once and kept in the session until this is closed.
 *
 * @param query reads them back in the types that the query gave them
 */
public record HeldRows(TemporaryTable table, String query) implements AutoCloseable {
  /**
   * @param columns those of the query
   */
  public static HeldRows of(Session session, String role, String query, List<Column> columns) {
    TemporaryTable table = TemporaryTable.of(session, role, "select * from " + Sql.enclosed(query));
    List<String> values = new ArrayList<>();
    for (Column column : columns) {
      String name = session.dialect().identifier(column.name());
      // A table makes a bare null an integer, which would then count as the column's type.
      values.add(
          session.storage().isUntyped(column)
              ? session.dialect().cast(name, column.type()) + " as " + name
              : name);
    }
    return new HeldRows(table, "select " + String.join(", ", values) + " from " + table.name());
  }

  @Override
  public void close() {
    table.close();
  }
}
