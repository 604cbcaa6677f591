package dev.weir.load.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;

import dev.weir.load.records.Carriage.Member;
import dev.weir.load.source.Field.Form;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.util.Utf8;

/** The columns of Avro data. Their members take what {@link #reader} reads. */
public final class AvroColumns {
  private final Function<Schema, Optional<Carriage>> special;
  private final Set<String> enclosing = new HashSet<>();

  private AvroColumns(Function<Schema, Optional<Carriage>> special) {
    this.special = special;
  }

  /** A reader that converts nothing, and makes no object of a class that a schema names. */
  public static GenericDatumReader<Object> reader(Schema schema) {
    return new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(false));
  }

  /** A column for each field of a record. Any other datum is the one column {@code value}. */
  public static List<Member> of(Schema schema) {
    return of(schema, unused -> Optional.empty());
  }

  /** As {@link #of(Schema)}, where some schemas mean more than Avro says. */
  public static List<Member> of(Schema schema, Function<Schema, Optional<Carriage>> special) {
    AvroColumns columns = new AvroColumns(special);
    Schema present = withoutNull(schema);
    return present.getType() == Schema.Type.RECORD
        ? columns.members(present)
        : List.of(new Member("value", columns.carriage(schema), datum -> datum));
  }

  /** The other branch of a union with null, or else the schema itself. */
  public static Schema withoutNull(Schema schema) {
    if (!schema.isUnion()) {
      return schema;
    }
    List<Schema> branches = schema.getTypes().stream().filter(each -> !each.isNullable()).toList();
    return branches.size() == 1 ? branches.get(0) : schema;
  }

  private List<Member> members(Schema record) {
    enclosing.add(record.getFullName());
    List<Member> members = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      int place = field.pos();
      members.add(
          new Member(
              field.name(),
              carriage(field.schema()),
              datum -> datum instanceof IndexedRecord values ? values.get(place) : null));
    }
    enclosing.remove(record.getFullName());
    return members;
  }

  private Carriage carriage(Schema nullable) {
    Schema schema = withoutNull(nullable);
    return special.apply(schema).or(() -> logical(schema)).orElseGet(() -> physical(schema));
  }

  private Carriage physical(Schema schema) {
    return switch (schema.getType()) {
      case BOOLEAN, FLOAT, DOUBLE -> Carriage.leaf(schema.getType().name(), Object::toString);
      case INT -> Carriage.leaf("INTEGER", Object::toString);
      case LONG -> Carriage.leaf("BIGINT", Object::toString);
      case STRING, ENUM -> Carriage.leaf("VARCHAR", AvroColumns::text);
      case NULL -> Carriage.leaf("VARCHAR", Form.INFERRED, Object::toString);
      case BYTES, FIXED -> Encodings.blob();
      case ARRAY -> Carriage.list(carriage(schema.getElementType()));
      case MAP -> Carriage.map(carriage(schema.getValueType()));
      case UNION -> union(schema);
      case RECORD ->
          enclosing.contains(schema.getFullName())
              ? Carriage.leaf("JSON", GenericData.get()::toString)
              : Carriage.struct(members(schema));
    };
  }

  /** A value of one of several types is the text of that one. */
  private Carriage union(Schema schema) {
    List<Member> branches =
        schema.getTypes().stream()
            .map(branch -> new Member(branch.getName(), carriage(branch), datum -> datum))
            .toList();
    return Carriage.leaf(
        "VARCHAR",
        datum ->
            Objects.requireNonNull(
                branches.get(GenericData.get().resolveUnion(schema, datum)).text(datum)));
  }

  /** Avro asks readers to take a logical type that they do not know as the type below it. */
  private static Optional<Carriage> logical(Schema schema) {
    LogicalType type = schema.getLogicalType();
    if (type instanceof LogicalTypes.Decimal decimal) {
      return Optional.of(Encodings.decimal(decimal.getPrecision(), decimal.getScale()));
    }
    return Optional.ofNullable(
        switch (type == null ? "" : type.getName()) {
          case "big-decimal" ->
              Encodings.anyDecimal(
                  datum ->
                      new Conversions.BigDecimalConversion()
                          .fromBytes(((ByteBuffer) datum).duplicate(), schema, type));
          case "uuid" -> Carriage.leaf("UUID", Form.CHECKED, AvroColumns::uuid);
          case "date" -> Encodings.date();
          case "time-millis" -> Encodings.time(MILLIS);
          case "time-micros" -> Encodings.time(MICROS);
          case "timestamp-millis" -> Encodings.instant(MILLIS);
          case "timestamp-micros" -> Encodings.instant(MICROS);
          case "timestamp-nanos" -> Encodings.instant(NANOS);
          case "local-timestamp-millis" -> Encodings.timestamp(MILLIS);
          case "local-timestamp-micros" -> Encodings.timestamp(MICROS);
          case "local-timestamp-nanos" -> Encodings.timestamp(NANOS);
          default -> null;
        });
  }

  private static String uuid(Object datum) {
    if (datum instanceof GenericFixed fixed) {
      ByteBuffer bytes = ByteBuffer.wrap(fixed.bytes());
      return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }
    return text(datum);
  }

  /** Avro puts a replacement character for bytes that are not UTF-8. */
  private static String text(Object datum) {
    String text = datum.toString();
    if (text.indexOf('\ufffd') >= 0
        && datum instanceof Utf8 bytes
        && !bytes.equals(new Utf8(text.getBytes(UTF_8)))) {
      throw new UnreadableRecord("a string is not UTF-8");
    }
    return text;
  }
}
