package dev.weir.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.weir.base.Json;
import dev.weir.load.records.Carriage.Member;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.records.Utf8;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.Setting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses what Kafka Connect's JSON converter writes, with or without its schema envelope. */
final class ConnectJson {
  private static final ObjectReader VALUES =
      Json.MAPPER.readerFor(Object.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final Map<String, Member> encodings = new HashMap<>();
  private final Map<ByteBuffer, Layout> layouts = new HashMap<>();

  /** A payload in maps, lists, strings and exact numbers, and its schema if it came with one. */
  record Envelope(@Nullable Layout layout, @Nullable Object payload) {}

  /** A schema, with the columns of the structs in it worked out once. */
  static final class Layout {
    private final JsonNode schema;
    private final Map<String, List<Member>> columns = new HashMap<>();

    private Layout(JsonNode schema) {
      this.schema = schema;
    }

    /** The columns of the struct in a field, or of the schema itself for an empty name. */
    List<Member> columns(String field) {
      return columns.computeIfAbsent(field, name -> ConnectTypes.members(struct(name)));
    }

    private JsonNode struct(String name) {
      for (JsonNode field : schema.path("fields")) {
        if (!name.isEmpty() && field.path("field").asText().equals(name)) {
          return field;
        }
      }
      if (!name.isEmpty()) {
        throw new UnreadableRecord("its schema has no field '" + name + "'");
      }
      return schema;
    }
  }

  ConnectJson(List<Setting> declared) {
    declared.forEach(each -> encodings.put(DeliveredNames.fold(each.key()), member(each)));
  }

  /** The column of a declared encoding. It takes the encoded value itself. */
  static Member member(Setting encoding) {
    return new Member(encoding.key(), ConnectTypes.declared(encoding), value -> value);
  }

  Envelope parse(byte[] json) {
    try (JsonParser parser = VALUES.createParser(json)) {
      Envelope envelope =
          parser.nextToken() == JsonToken.START_OBJECT
              ? object(parser, json)
              : new Envelope(null, VALUES.readValue(parser));
      requireUnicode(envelope.payload());
      if (parser.nextToken() != null) {
        throw new UnreadableRecord("it is not valid JSON (more follows its end)");
      }
      return envelope;
    } catch (IOException | NumberFormatException failure) {
      String cause =
          failure instanceof JacksonException known ? known.getOriginalMessage() : "" + failure;
      throw new UnreadableRecord("it is not valid JSON (" + cause + ")");
    }
  }

  /** JSON can spell half of a surrogate pair, which no column can hold. */
  private static void requireUnicode(@Nullable Object value) {
    if (value instanceof String text && !Utf8.canEncode(text)) {
      throw new UnreadableRecord("it has a string that is not valid Unicode");
    } else if (value instanceof Map<?, ?> entries) {
      entries.keySet().forEach(ConnectJson::requireUnicode);
      entries.values().forEach(ConnectJson::requireUnicode);
    } else if (value instanceof List<?> items) {
      items.forEach(ConnectJson::requireUnicode);
    }
  }

  /** A schema is most of each message and seldom changes, so it is known again by its bytes. */
  private Envelope object(JsonParser parser, byte[] json) throws IOException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    Layout layout = null;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_OBJECT && name.equals("schema")) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        int length = (int) parser.skipChildren().currentLocation().getByteOffset() - start;
        layout =
            layouts.computeIfAbsent(
                ByteBuffer.wrap(json, start, length),
                unused -> new Layout(Json.tree(new String(json, start, length, UTF_8))));
      } else {
        entries.put(name, VALUES.readValue(parser));
      }
    }
    boolean wrapped =
        entries.containsKey("payload") && (layout != null || entries.containsKey("schema"));
    return wrapped ? new Envelope(layout, entries.get("payload")) : new Envelope(null, entries);
  }

  Decoder.Key key(byte[] json) {
    Envelope key = parse(json);
    if (key.payload() instanceof Map<?, ?> payload) {
      return new Decoder.Key(Json.write(payload), texts(key.layout(), "", payload));
    }
    if (key.payload() == null) {
      throw new UnreadableRecord("its key is null");
    }
    return new Decoder.Key(key.payload().toString(), Map.of());
  }

  /** The values of a struct by folded name, as the text that a row would have for them. */
  Map<String, @Nullable String> texts(@Nullable Layout layout, String field, Map<?, ?> struct) {
    if (layout != null) {
      return new Message.Typed(layout.columns(field), struct).byName();
    }
    Map<String, @Nullable String> texts = new HashMap<>();
    decoded(struct)
        .forEach(
            (name, value) ->
                texts.put(
                    DeliveredNames.fold(name),
                    value == null || value instanceof String ? (String) value : Json.write(value)));
    return texts;
  }

  /** A struct that came without a schema, with the declared encodings undone. */
  Map<String, @Nullable Object> decoded(Map<?, ?> struct) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    struct.forEach(
        (name, value) -> {
          Member encoding =
              encodings.isEmpty() ? null : encodings.get(DeliveredNames.fold("" + name));
          values.put("" + name, encoding == null || value == null ? value : encoding.text(value));
        });
    return values;
  }
}
