package dev.weir.engine.duckdb;

import dev.weir.engine.duckdb.remote.RemoteScan;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.store.LocalCopies;
import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types.NestedField;

/** The SQL that reads a table's files from wherever they are on this machine. */
record CopyReader(LakeTable table) implements RemoteScan.Reader {
  RemoteScan scan(List<FileScanTask> files) {
    List<RemoteScan.Field> fields =
        table.schema().columns().stream()
            .map(
                column ->
                    new RemoteScan.Field(
                        column,
                        TableScan.alias(column),
                        TypeMapping.plain(column).sql(),
                        TypeMapping.declared(column, table.properties()).sql()))
            .toList();
    return new RemoteScan(table, files, fields, this);
  }

  /** The relation of some data files, with their deleted rows. */
  String data(List<FileScanTask> files, List<NestedField> fields, LocalCopies copies) {
    return new FileScan(table.table(), fields, copies)
        .of(files.stream().map(FileScanTask::file).toList());
  }

  @Override
  public String rows(List<FileScanTask> files, LocalCopies copies) {
    return rows(data(files, table.schema().columns(), copies), files, copies);
  }

  @Override
  public String rows(String data, List<FileScanTask> files, LocalCopies copies) {
    return "select data.*" + TableScan.from(data, files, copies);
  }
}
