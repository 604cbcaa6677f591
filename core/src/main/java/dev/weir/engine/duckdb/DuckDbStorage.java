package dev.weir.engine.duckdb;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Shortcuts;
import dev.weir.engine.Storage;
import dev.weir.engine.StoredRows;
import dev.weir.engine.duckdb.remote.RemoteScans;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.StoredColumns;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.TableEdit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;

/** The storage side of one DuckDB session. */
record DuckDbStorage(
    Session session, ParquetWriter writer, LakeCatalog catalog, Shortcuts shortcuts)
    implements Storage {
  @Override
  public Schema schema(List<Column> columns) {
    return TypeMapping.tableSchema(columns);
  }

  @Override
  public List<Column> columns(Schema schema, Map<String, String> properties) {
    return StoredColumns.of(schema, properties);
  }

  @Override
  public ViewShape bindView(String query) {
    List<Column> columns = session.describe(query);
    if (Tokens.of(query).stream().anyMatch(token -> token.is("pivot") || token.is("pivot_wider"))) {
      // A pivot that takes its columns from the data is a valid query, but not a valid view.
      session.execute(
          "create temp view __weir_probe as " + Sql.enclosed(query) + "; drop view __weir_probe");
    }
    Schema schema = TypeMapping.viewSchema(columns);
    Map<String, String> properties = new TreeMap<>(catalog.viewProperties(query));
    properties.putAll(TypeMapping.properties(schema, columns));
    return new ViewShape(schema, properties);
  }

  @Override
  public String convert(Column from, Column to) {
    return Casts.exact(
        Sql.identifier(from.name()),
        DuckType.parse(from.type()),
        DuckType.parse(to.type()),
        to.name());
  }

  @Override
  public String identical(String left, String right, String type) {
    return Casts.identical(left, right, DuckType.parse(type));
  }

  @Override
  public StoredRows scan(LakeTable table) {
    return new TableScan(scans(), table).rowsWithPlaces();
  }

  @Override
  public StoredRows scan(LakeTable table, List<FileScanTask> files) {
    return new TableScan(scans(), table, files).rowsWithPlaces();
  }

  @Override
  public String scanColumn(LakeTable table, List<FileScanTask> files, String column) {
    return new TableScan(scans(), table, files).rows(table.schema().asStruct().field(column));
  }

  @Override
  public StoredRows scanForKeys(LakeTable table, List<String> key, String keys) {
    return shortcuts == Shortcuts.OFF
        ? scan(table)
        : scan(table, new KeyRanges(session, table, keys).filesFor(key));
  }

  @Override
  public List<DeleteFile> mergeDeletes(StoredRows stored, TableEdit edit) {
    String deleted = TableScan.deletedPlaces(scans(), edit.warehouse(), stored.files());
    return writeDeletes("select distinct * from (" + deleted + ")", stored, edit);
  }

  @Override
  public List<DataFile> writeData(String query, TableEdit edit, RowOrder order) {
    return writer.writeData(query, edit, order);
  }

  @Override
  public List<DeleteFile> writeDeletes(String places, StoredRows stored, TableEdit edit) {
    return writer.writeDeletes(places, stored, edit);
  }

  private RemoteScans scans() {
    return writer.link().scans();
  }
}
