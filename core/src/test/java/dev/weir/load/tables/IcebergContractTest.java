package dev.weir.load.tables;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;

class IcebergContractTest extends TableContract {
  private Table table;

  @BeforeEach
  void create() {
    Schema schema =
        new Schema(
            optional(1, "id", Types.LongType.get()), optional(2, "amount", Types.StringType.get()));
    table =
        new HadoopTables(new Configuration()).create(schema, project.resolve("source").toString());
  }

  @Override
  protected String from() {
    return "{iceberg: source}";
  }

  @Override
  protected void deliver(List<Item> items) throws IOException {
    table.newAppend().appendFile(file(items)).commit();
  }

  @Override
  protected void overwrite(List<Item> items) throws IOException {
    OverwriteFiles change = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    (items.isEmpty() ? change : change.addFile(file(items))).commit();
  }

  @Override
  protected void cleanUp() {
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).retainLast(1).commit();
  }

  private DataFile file(List<Item> items) throws IOException {
    IcebergTables writer = new IcebergTables(table);
    return writer.data(
        null, items.stream().map(item -> writer.row(item.id(), item.amount())).toList());
  }
}
