package dev.weir.lake.tree;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * A manifest or a manifest list as plain Avro. Iceberg's API shows no entry's status and writes no
 * manifest list for an existing snapshot.
 *
 * @param header the file's metadata, without Avro's own
 */
record AvroRecords(Schema schema, Map<String, byte[]> header, List<GenericRecord> records) {
  static AvroRecords read(InputFile file) throws IOException {
    try (InputStream bytes = file.newStream();
        DataFileStream<GenericRecord> stream =
            new DataFileStream<>(new BufferedInputStream(bytes), new GenericDatumReader<>())) {
      Map<String, byte[]> header = new TreeMap<>();
      stream.getMetaKeys().stream()
          .filter(key -> !DataFileWriter.isReservedMeta(key))
          .forEach(key -> header.put(key, stream.getMeta(key)));
      List<GenericRecord> records = new ArrayList<>();
      stream.forEach(records::add);
      return new AvroRecords(stream.getSchema(), header, records);
    }
  }

  void write(OutputFile file) throws IOException {
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
      writer.setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL));
      header.forEach(writer::setMeta);
      writer.create(schema, file.create());
      for (GenericRecord record : records) {
        writer.append(record);
      }
    }
  }

  /** Writers have named the fields in several ways, so they go by their Iceberg ids. */
  static Optional<Schema.Field> field(GenericRecord record, int id) {
    return record.getSchema().getFields().stream()
        .filter(field -> Integer.valueOf(id).equals(field.getObjectProp("field-id")))
        .findFirst();
  }

  /** Sets a field, if the file's version of the format has it. */
  static void set(GenericRecord record, int id, @Nullable Object value) {
    field(record, id).ifPresent(field -> record.put(field.pos(), value));
  }
}
