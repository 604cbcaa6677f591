package dev.weir.write;

import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.LakeTable;
import dev.weir.project.manifest.Model;
import java.util.List;
import org.apache.iceberg.Schema;

/**
 * How a table's rows lie in its files. Each write makes it the table's layout from then on; files
 * that are already written stay as they are.
 *
 * @param partitionBy such as {@code region}, {@code month(service_date)} or {@code bucket(16, id)}
 * @param sortBy such as {@code patient_id} or {@code updated_at desc}
 */
public record Layout(List<String> partitionBy, List<String> sortBy) {
  public static final Layout DEFAULT = partitionedBy(List.of());

  public Layout {
    partitionBy = List.copyOf(partitionBy);
    sortBy = List.copyOf(sortBy);
  }

  /** The key that rows with some columns share just when they lie in one partition. */
  public List<Match.Part> partitionKey(List<Column> columns, SqlDialect dialect) {
    return Partitioning.key(partitionBy, columns, dialect);
  }

  /** The layout that a model asks for. */
  public static Layout of(Model model) {
    return new Layout(model.partitionBy(), model.config().sortBy());
  }

  /** The layout that a table has. */
  public static Layout of(LakeTable table) {
    return new Layout(
        Partitioning.entries(table.table().spec(), table.schema()),
        Sorting.entries(table.table().sortOrder(), table.schema()));
  }

  /** This layout if a query's columns can have it, and otherwise the default. */
  public Layout within(Session session, String query) {
    if (equals(DEFAULT)) {
      return this;
    }
    Schema schema = session.storage().schema(session.describe(query));
    try {
      Partitioning.spec(schema, partitionBy);
      Sorting.order(schema, sortBy);
      return this;
    } catch (WeirException unfit) {
      return DEFAULT;
    }
  }

  /** The same partitioning, with the rows in an order. */
  public Layout sortedBy(List<String> terms) {
    return new Layout(partitionBy, terms);
  }

  public static Layout partitionedBy(List<String> partitionBy) {
    return new Layout(partitionBy, List.of());
  }
}
