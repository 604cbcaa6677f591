package dev.weir.connectors.kafka;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.load.records.Carriage;
import dev.weir.load.records.Carriage.Member;
import dev.weir.load.records.Encodings;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.source.Field.Form;
import dev.weir.project.loads.Setting;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/**
 * The types of Kafka Connect and Debezium. Values come as Avro reads them, or as the maps, lists,
 * strings and numbers of parsed JSON.
 */
final class ConnectTypes {
  private static final String CONNECT = "org.apache.kafka.connect.data.";
  private static final String TIME = "io.debezium.time.";
  private static final String DATA = "io.debezium.data.";
  private static final Pattern DECLARED_DECIMAL =
      Pattern.compile("Decimal\\(([1-9]\\d{0,3}), ?(\\d{1,4})\\)");

  private ConnectTypes() {}

  /** The type of a column whose encoding the load declares. */
  static Carriage declared(Setting encoding) {
    Matcher decimal = DECLARED_DECIMAL.matcher(encoding.text());
    if (decimal.matches()) {
      return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return named(TIME + encoding.text())
        .or(() -> named(DATA + encoding.text()))
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_CONFIG, "'%s' is not an encoding.", encoding.text())
                    .at(encoding.location())
                    .withHint(
                        "Use Debezium's name: Decimal(PRECISION,SCALE), VariableScaleDecimal, Date,"
                            + " Time, MicroTime, NanoTime, Timestamp, MicroTimestamp,"
                            + " NanoTimestamp, ZonedTimestamp or Uuid.")
                    .toException());
  }

  /** The type of an Avro schema that Connect's converter wrote, where Avro does not tell it. */
  static Optional<Carriage> inAvro(Schema schema) {
    String name = Objects.requireNonNullElse(schema.getProp("connect.name"), schema.getFullName());
    if (name.equals(CONNECT + "Decimal")) {
      // Where the source gave no precision, the converter writes 64 as Avro's.
      Object parameters = schema.getObjectProp("connect.parameters");
      return Optional.ofNullable(parameters)
          .map(Json.MAPPER::<JsonNode>valueToTree)
          .map(ConnectTypes::decimal);
    }
    return named(name);
  }

  /** The fields of a struct in Connect's JSON form of a schema. */
  static List<Member> members(JsonNode struct) {
    List<Member> members = new ArrayList<>();
    for (JsonNode field : struct.path("fields")) {
      String name = field.path("field").asText();
      members.add(new Member(name, inJson(field), row -> as(Map.class, row).get(name)));
    }
    return members;
  }

  static Carriage inJson(JsonNode schema) {
    String name = schema.path("name").asText();
    if (name.equals(CONNECT + "Decimal")) {
      return decimal(schema.path("parameters"));
    }
    return named(name).orElseGet(() -> physical(schema));
  }

  private static Carriage physical(JsonNode schema) {
    String type = schema.path("type").asText();
    return switch (type) {
      case "int8", "int16", "int32" -> Carriage.leaf("INTEGER", value -> "" + small(value));
      case "int64" -> Carriage.leaf("BIGINT", value -> whole(value).toString());
      case "float" -> Carriage.leaf("FLOAT", value -> "" + (float) real(value));
      case "double" -> Carriage.leaf("DOUBLE", value -> "" + real(value));
      case "boolean" -> Carriage.leaf("BOOLEAN", value -> as(Boolean.class, value).toString());
      case "string" -> Carriage.leaf("VARCHAR", ConnectTypes::text);
      case "bytes" -> Encodings.blob().after(ConnectTypes::bytes);
      case "array" -> Carriage.list(inJson(schema.path("items"))).after(all -> as(List.class, all));
      case "struct" -> Carriage.struct(members(schema));
      case "map" ->
          schema.at("/keys/type").asText().equals("string")
              ? Carriage.map(inJson(schema.path("values"))).after(all -> as(Map.class, all))
              : Carriage.leaf("JSON", Json::write);
      default -> throw new UnreadableRecord("its schema has the unknown type '" + type + "'");
    };
  }

  private static Optional<Carriage> named(String name) {
    return Optional.ofNullable(
        switch (name) {
          case TIME + "Date", CONNECT + "Date" -> counted(Encodings.date());
          case TIME + "Time", CONNECT + "Time" -> counted(Encodings.time(MILLIS));
          case TIME + "MicroTime" -> counted(Encodings.time(MICROS));
          case TIME + "NanoTime" -> counted(Encodings.time(NANOS));
          case TIME + "Timestamp", CONNECT + "Timestamp" -> counted(Encodings.timestamp(MILLIS));
          case TIME + "MicroTimestamp" -> counted(Encodings.timestamp(MICROS));
          case TIME + "NanoTimestamp" -> counted(Encodings.timestamp(NANOS));
          case TIME + "ZonedTimestamp" -> spelt("TIMESTAMP WITH TIME ZONE");
          case DATA + "Uuid" -> spelt("UUID");
          case DATA + "Json" -> spelt("JSON");
          case DATA + "VariableScaleDecimal" ->
              Encodings.anyDecimal(
                  value ->
                      Encodings.unscaled(bytes(part(value, "value")), small(part(value, "scale"))));
          default -> null;
        });
  }

  private static Carriage counted(Carriage units) {
    return units.after(ConnectTypes::whole);
  }

  private static Carriage spelt(String type) {
    return Carriage.leaf(type, Form.CHECKED, ConnectTypes::text);
  }

  private static Carriage decimal(JsonNode parameters) {
    int scale = parameters.path("scale").asInt();
    int widest = Math.max(1, Encodings.MOST_DIGITS + Math.min(scale, 0));
    return decimal(Math.max(1, parameters.path("connect.decimal.precision").asInt(widest)), scale);
  }

  /** Connect's JSON has a decimal in Base64, or with {@code decimal.format=NUMERIC} as a number. */
  private static Carriage decimal(int precision, int scale) {
    return Encodings.decimal(precision, scale)
        .after(value -> value instanceof Number ? new BigDecimal(value.toString()) : bytes(value));
  }

  private static Object part(Object struct, String name) {
    Object part =
        struct instanceof GenericRecord record && record.hasField(name)
            ? record.get(name)
            : as(Map.class, struct).get(name);
    if (part == null) {
      throw misfit(struct);
    }
    return part;
  }

  private static Object bytes(Object value) {
    try {
      return value instanceof ByteBuffer ? value : Base64.getDecoder().decode(text(value));
    } catch (IllegalArgumentException notBase64) {
      throw misfit(value);
    }
  }

  private static String text(Object value) {
    return as(CharSequence.class, value).toString();
  }

  private static Long whole(Object value) {
    return value instanceof Integer small ? Long.valueOf(small) : as(Long.class, value);
  }

  private static int small(Object value) {
    return as(Integer.class, value);
  }

  /** JSON has no NaN or infinity, so Connect writes them as strings. */
  private static double real(Object value) {
    return value instanceof String word && word.matches("NaN|-?Infinity")
        ? Double.parseDouble(word)
        : as(Number.class, value).doubleValue();
  }

  private static <T> T as(Class<T> kind, Object value) {
    if (!kind.isInstance(value)) {
      throw misfit(value);
    }
    return kind.cast(value);
  }

  private static UnreadableRecord misfit(Object value) {
    return new UnreadableRecord(
        "'%.200s' is not what its schema or encoding says".formatted(value));
  }
}
