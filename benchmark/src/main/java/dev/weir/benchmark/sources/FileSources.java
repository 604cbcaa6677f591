package dev.weir.benchmark.sources;

import dev.weir.benchmark.Gzip;
import dev.weir.connectors.azure.AzuriteServer;
import dev.weir.connectors.s3.SeaweedServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Files, on the disk and in object stores. */
final class FileSources {
  private FileSources() {}

  static Delivery gzip(Orders orders, Path folder) throws IOException, SQLException {
    Path file = folder.resolve("orders.csv.gz");
    Gzip.pack(orders.csv(), file);
    return Delivery.settled("files", file);
  }

  static Delivery json(Orders orders, Path folder) throws SQLException {
    return Delivery.settled("files", orders.writeTo(folder.resolve("orders.json"), "array true"));
  }

  static Delivery avro(Orders orders, Path folder) throws IOException, SQLException {
    Schema schema =
        SchemaBuilder.record("purchase")
            .fields()
            .requiredLong("id")
            .requiredInt("customer_id")
            .name("ordered_on")
            .type(LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT)))
            .noDefault()
            .requiredString("status")
            .name("amount")
            .type(LogicalTypes.decimal(12, 2).addToSchema(Schema.create(Schema.Type.BYTES)))
            .noDefault()
            .requiredString("note")
            .endRecord();
    Path file = folder.resolve("orders.avro");
    GenericRecord record = new GenericData.Record(schema);
    try (Stream<String[]> texts = orders.texts();
        DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, file.toFile());
      for (Iterator<String[]> rows = texts.iterator(); rows.hasNext(); ) {
        String[] row = rows.next();
        record.put(0, Long.valueOf(row[0]));
        record.put(1, Integer.valueOf(row[1]));
        record.put(2, Math.toIntExact(LocalDate.parse(row[2]).toEpochDay()));
        record.put(3, row[3]);
        record.put(4, ByteBuffer.wrap(new BigDecimal(row[4]).unscaledValue().toByteArray()));
        record.put(5, row[5]);
        writer.append(record);
      }
    }
    return Delivery.settled("files", file);
  }

  static Source s3(SeaweedServer server) {
    return store(
        server::put,
        "s3://landing/",
        "endpoint: '%s', region: us-east-1, access_key_id: %s, secret_access_key: %s"
            .formatted(server.endpoint(), SeaweedServer.KEY_ID, SeaweedServer.KEY));
  }

  static Source azure(AzuriteServer server) {
    return store(
        server::put,
        AzuriteServer.ROOT,
        "endpoint: '%s', account_key: %s"
            .formatted(AzuriteServer.endpoint(server.port()), AzuriteServer.KEY));
  }

  /** Parquet files of about a million rows each. */
  private static Source store(BiConsumer<String, byte[]> put, String root, String settings) {
    return (orders, folder) -> {
      orders.writeTo(folder, "format parquet, row_groups_per_file 8");
      String prefix = "orders" + orders.rows() + "/";
      try (Stream<Path> listing = Files.list(folder)) {
        List<Path> parts = listing.toList();
        for (Path part : parts) {
          put.accept(prefix + part.getFileName(), Files.readAllBytes(part));
        }
      }
      return new Delivery(
          "files: '%s%s*.parquet', settle: 0, %s".formatted(root, prefix, settings));
    };
  }
}
