package dev.weir.connectors.spark.storage;

import dev.weir.base.EngineChoice;
import dev.weir.base.Sql;
import dev.weir.connectors.spark.dialect.SparkCasts;
import dev.weir.engine.Column;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Names;
import dev.weir.engine.Session;
import dev.weir.engine.Shortcuts;
import dev.weir.engine.Storage;
import dev.weir.engine.StoredRows;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.TableEdit;
import dev.weir.lake.iceberg.ViewState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;

/** The storage side of one Spark session. */
public record SparkStorage(
    Session session, TableReader reader, EngineOptions options, EngineChoice engine)
    implements Storage {
  @Override
  public Schema schema(List<Column> columns) {
    return SparkTypes.schema(columns);
  }

  @Override
  public List<Column> columns(Schema schema, Map<String, String> properties) {
    return schema.columns().stream()
        .map(field -> new Column(field.name(), SparkTypes.asSeen(field, properties).sql()))
        .toList();
  }

  @Override
  public void requireWritable(LakeTable table) {
    SparkTypes.requireWritable(table);
  }

  @Override
  public ViewShape bindView(String query) {
    List<Column> columns = session.describe(query);
    SparkTypes.requireDistinct(columns);
    Schema schema = TypeMapping.viewSchema(columns);
    Map<String, String> properties =
        new TreeMap<>(
            typeProperties(
                schema,
                columns.stream().filter(column -> SparkTypes.isStorable(column.type())).toList()));
    properties.put(ViewState.ENGINE, engine.kind().word());
    // What reads the view is computed again when a setting such as the time zone changes.
    properties.put("weir.spark-settings", engine.meaning());
    properties.put(Names.DATABASE_PROPERTY, options.database());
    return new ViewShape(schema, properties);
  }

  @Override
  public String convert(Column from, Column to) {
    return new SparkCasts(session.dialect()).convert(from, to);
  }

  @Override
  public String identical(String left, String right, String type) {
    return new SparkCasts(session.dialect()).identical(left, right, type);
  }

  @Override
  public StoredRows scan(LakeTable table) {
    return scan(table, table.files());
  }

  @Override
  public StoredRows scan(LakeTable table, List<FileScanTask> files) {
    return reader.scan(table, files);
  }

  @Override
  public StoredRows scanForKeys(LakeTable table, List<String> key, String keys) {
    return shortcuts() == Shortcuts.OFF
        ? scan(table)
        : scan(table, new KeyBounds(session, table).filesFor(key, keys));
  }

  @Override
  public Shortcuts shortcuts() {
    return options.shortcuts();
  }

  @Override
  public List<DataFile> writeData(String query, TableEdit edit, RowOrder order) {
    return writer().writeData(query, edit);
  }

  @Override
  public List<DeleteFile> writeDeletes(String places, StoredRows stored, TableEdit edit) {
    String located =
        "select %s, %s from %s"
            .formatted(reader.location(stored), StoredRows.POSITION, Sql.enclosed(places));
    return writer().writeDeletes(located, stored.files(), edit);
  }

  @Override
  public List<DeleteFile> mergeDeletes(StoredRows stored, TableEdit edit) {
    String places =
        "select distinct file_path, pos from %s where file_path in (%s)"
            .formatted(reader.deletes(stored.files()), reader.locations(stored));
    return writer().writeDeletes(places, stored.files(), edit);
  }

  private FileWriter writer() {
    return new FileWriter(session, reader.registrations());
  }
}
