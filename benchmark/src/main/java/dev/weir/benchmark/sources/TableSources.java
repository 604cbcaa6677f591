package dev.weir.benchmark.sources;

import static org.apache.iceberg.types.Types.NestedField.optional;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.connectors.delta.DeltaWriter;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;

/** Tables of one Parquet file, whose metadata each format's own library writes. */
final class TableSources {
  private TableSources() {}

  static Delivery delta(Orders orders, Path folder) throws Exception {
    StructType schema =
        new StructType()
            .add("id", LongType.LONG)
            .add("customer_id", IntegerType.INTEGER)
            .add("ordered_on", DateType.DATE)
            .add("status", StringType.STRING)
            .add("amount", new DecimalType(12, 2))
            .add("note", StringType.STRING);
    DeltaWriter writer = new DeltaWriter(folder, schema, Map.of());
    ObjectNode file =
        writer
            .file(orders.query(), "", Map.of())
            .put("stats", "{\"numRecords\": " + orders.rows() + "}");
    writer.commit(List.of(), List.of(file));
    return Delivery.at("delta", folder);
  }

  static Delivery iceberg(Orders orders, Path folder) throws IOException, SQLException {
    Schema schema =
        new Schema(
            optional(1, "id", Types.LongType.get()),
            optional(2, "customer_id", Types.IntegerType.get()),
            optional(3, "ordered_on", Types.DateType.get()),
            optional(4, "status", Types.StringType.get()),
            optional(5, "amount", Types.DecimalType.of(12, 2)),
            optional(6, "note", Types.StringType.get()));
    Table table = new HadoopTables(new Configuration()).create(schema, folder.toString());
    Path file = Files.createLink(folder.resolve("orders.parquet"), orders.parquet());
    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(file.toString())
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(orders.rows())
                .build())
        .commit();
    return Delivery.at("iceberg", folder);
  }
}
