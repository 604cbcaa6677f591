package dev.weir.engine;

import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.TableEdit;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;

/**
 * How a session's types and rows become Iceberg's. It writes files and returns them, and never
 * stages anything.
 */
public interface Storage {
  /** The size at which a new data file is begun, unless the table's properties give another. */
  long USUAL_FILE_BYTES = 128L << 20;

  /** Whether the order of a query's rows is worth keeping although the query does not sort. */
  enum RowOrder {
    PREFERRED,
    IRRELEVANT
  }

  /** What the lake keeps of a view besides its SQL. */
  record ViewShape(Schema columns, Map<String, String> properties) {}

  /**
   * The Iceberg schema that stores some columns.
   *
   * @throws dev.weir.base.WeirException for a column whose type cannot be stored without loss
   */
  Schema schema(List<Column> columns);

  /** The table properties that record the columns' types where the schema alone does not. */
  default Map<String, String> typeProperties(Schema schema, List<Column> columns) {
    return TypeMapping.properties(schema, columns);
  }

  /** The columns of a table, in the types that a query reads them as. */
  List<Column> columns(Schema schema, Map<String, String> properties);

  default List<Column> columns(Relation relation) {
    return columns(relation.schema(), relation.properties());
  }

  /** Refuses a table to which this engine could add values that its columns' types do not have. */
  default void requireWritable(LakeTable table) {}

  /** Binds a query that is to become a view. */
  ViewShape bindView(String query);

  /** Whether a column's type, or a part of it, is that of a bare {@code null}. */
  default boolean isUntyped(Column column) {
    return DuckType.parse(column.type()).hasLeaf(DuckType.Leaf.NULL::equals);
  }

  /**
   * An expression for a column's value in another's type. A value that would change is an error.
   */
  String convert(Column from, Column to);

  /** A condition that is true where two values of a type are the very same, or both null. */
  String identical(String left, String right, String type);

  /** A table's live rows, each with the place where it lies. */
  StoredRows scan(LakeTable table);

  /** The same for some of the files that a scan of the table has given. */
  StoredRows scan(LakeTable table, List<FileScanTask> files);

  /**
   * A query of those rows that may lack every column but one. Planning a scan costs time for each
   * of its columns, used or not, so this is for work that goes through a table column by column.
   */
  default String scanColumn(LakeTable table, List<FileScanTask> files, String column) {
    return scan(table, files).query();
  }

  /**
   * The same for the files that may hold a key, as far as their statistics tell.
   *
   * @param keys a cheap query that has the key's columns, in the table's names and types
   */
  StoredRows scanForKeys(LakeTable table, List<String> key, String keys);

  /** Whether writes may leave out work that cannot change their result. */
  Shortcuts shortcuts();

  /**
   * Writes data files by an edit's schema, partition spec and sort order. With no rows there are no
   * files.
   *
   * @param query gives the table's columns, in their types
   */
  List<DataFile> writeData(String query, TableEdit edit, RowOrder order);

  /**
   * Writes one position delete file for each data file that loses rows.
   *
   * @param places a query of {@link StoredRows#FILE} and {@link StoredRows#POSITION}, no pair twice
   */
  List<DeleteFile> writeDeletes(String places, StoredRows stored, TableEdit edit);

  /** Writes anew, as few files, the position deletes of data files that all have some. */
  List<DeleteFile> mergeDeletes(StoredRows stored, TableEdit edit);
}
