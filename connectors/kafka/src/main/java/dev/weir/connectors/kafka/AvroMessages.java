package dev.weir.connectors.kafka;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.load.records.AvroColumns;
import dev.weir.load.records.Carriage.Member;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Setting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Decodes Avro: bare by a schema file, or behind a zero byte and a registry's schema id. */
final class AvroMessages {
  private static final int FRAME_BYTES = 5;

  private final @Nullable SchemaRegistry registry;
  private final @Nullable Schema fixed;
  private final IdentityHashMap<Schema, GenericDatumReader<Object>> readers =
      new IdentityHashMap<>();
  private final IdentityHashMap<Schema, List<Member>> columns = new IdentityHashMap<>();
  private @Nullable BinaryDecoder reused;

  record Datum(Schema schema, @Nullable Object value) {}

  AvroMessages(MessageFormat format, Access access) {
    this.registry =
        format.registry() == null ? null : new SchemaRegistry(format.registry(), access);
    this.fixed = format.schema() == null ? null : schemaIn(format.schema(), access);
  }

  static boolean isFramed(byte[] bytes) {
    return bytes.length >= FRAME_BYTES && bytes[0] == 0;
  }

  Message.Typed row(byte[] bytes) {
    return row(read(bytes));
  }

  Message.Typed row(Datum datum) {
    return new Message.Typed(
        columns.computeIfAbsent(
            datum.schema(), schema -> AvroColumns.of(schema, ConnectTypes::inAvro)),
        datum.value());
  }

  Decoder.Key key(byte[] bytes) {
    Datum datum = read(bytes);
    Map<String, @Nullable String> values = row(datum).byName();
    return AvroColumns.withoutNull(datum.schema()).getType() == Schema.Type.RECORD
        ? new Decoder.Key(Json.write(values), values)
        : new Decoder.Key(String.valueOf(values.get("value")), Map.of());
  }

  Datum read(byte[] bytes) {
    if (registry != null && !isFramed(bytes)) {
      throw new UnreadableRecord("it does not begin with a registry's schema id");
    }
    Schema schema =
        registry == null
            ? Objects.requireNonNull(fixed)
            : registry.schema(ByteBuffer.wrap(bytes).getInt(1));
    int start = registry == null ? 0 : FRAME_BYTES;
    BinaryDecoder input =
        DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, reused);
    reused = input;
    try {
      Object value = readers.computeIfAbsent(schema, AvroColumns::reader).read(null, input);
      if (input.isEnd()) {
        return new Datum(schema, value);
      }
    } catch (IOException | RuntimeException | StackOverflowError failure) {
      // Avro reports bytes that do not fit with exceptions of many kinds.
      throw misfit(schema, failure.toString());
    }
    throw misfit(schema, "bytes are left over");
  }

  private static UnreadableRecord misfit(Schema schema, String cause) {
    return new UnreadableRecord(
        "it does not fit the Avro schema " + schema.getFullName() + " (" + cause + ")");
  }

  private static Schema schemaIn(Setting file, Access access) {
    try {
      return new Schema.Parser()
          .setValidateDefaults(false)
          .parse(Files.readString(access.projectDirectory().resolve(file.text())));
    } catch (IOException | AvroRuntimeException failure) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' gives no Avro schema.", file.text())
          .at(file.location())
          .withDetails(List.of(failure.toString()))
          .withHint("Name the .avsc file that the producer uses, from the project's folder.")
          .toException(failure);
    }
  }
}
