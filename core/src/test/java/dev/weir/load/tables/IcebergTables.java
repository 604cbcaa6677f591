package dev.weir.load.tables;

import java.io.IOException;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;

/** Writes the files of a source table with Iceberg's own library. */
record IcebergTables(Table table) {
  static Record record(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int index = 0; index < values.length; index++) {
      record.set(index, values[index]);
    }
    return record;
  }

  Record row(Object... values) {
    return record(table.schema().asStruct(), values);
  }

  DataFile data(StructLike partition, List<Record> rows) throws IOException {
    DataWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newDataWriter(files().newOutputFile(), table.spec(), partition);
    try (writer) {
      writer.write(rows);
    }
    return writer.toDataFile();
  }

  DataFile append(StructLike partition, Record... rows) throws IOException {
    DataFile file = data(partition, List.of(rows));
    table.newAppend().appendFile(file).commit();
    return file;
  }

  void deletePosition(DataFile file, long position) throws IOException {
    PositionDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(files().newOutputFile(), table.spec(), file.partition());
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(file.location(), position));
    }
    commit(writer.toDeleteFile());
  }

  void deleteByVector(DataFile file, long position) throws IOException {
    BaseDVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 1, 1).format(FileFormat.PUFFIN).build(),
            path -> null);
    try (writer) {
      writer.delete(file.location(), position, table.spec(), null);
    }
    commit(writer.result().deleteFiles().get(0));
  }

  void deleteEqual(StructLike partition, String column, Object value) throws IOException {
    Schema compared = table.schema().select(column);
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityDeleteRowSchema(compared)
            .equalityFieldIds(new int[] {compared.columns().get(0).fieldId()})
            .build()
            .newEqualityDeleteWriter(files().newOutputFile(), table.spec(), partition);
    try (writer) {
      writer.write(record(compared.asStruct(), value));
    }
    commit(writer.toDeleteFile());
  }

  private void commit(DeleteFile deletes) {
    table.newRowDelta().addDeletes(deletes).commit();
  }

  private OutputFileFactory files() {
    return OutputFileFactory.builderFor(table, 1, 1).build();
  }
}
