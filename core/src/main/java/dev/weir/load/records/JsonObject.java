package dev.weir.load.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.weir.base.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One JSON text as a row, parsed in Java to the same effect as {@link JsonRows} has in the embedded
 * engine.
 *
 * @param reason why the text is no row, or null
 */
public record JsonObject(List<Member> members, @Nullable String reason) {
  private static final Pattern DATE = Pattern.compile(JsonCensus.DATE);
  private static final Pattern AT_RISK = Pattern.compile(LongNumbers.AT_RISK);

  /**
   * A top-level key and its value.
   *
   * @param text of a string without its quotes, and of anything else as JSON; null for null
   */
  public record Member(String key, @Nullable String text, boolean isString) {
    public @Nullable String json() {
      return isString ? Json.write(Objects.requireNonNull(text)) : text;
    }

    /** Its bit in a {@link JsonCensus}. */
    public int kind() {
      if (text == null) {
        return 0;
      }
      if (isString) {
        return DATE.matcher(text).matches() ? JsonCensus.DATES : JsonCensus.WORDS;
      }
      return text.startsWith("{") || text.startsWith("[") ? JsonCensus.NESTED : JsonCensus.PLAIN;
    }
  }

  public static JsonObject parse(String text, JsonFactory json) {
    List<Member> members = new ArrayList<>();
    try (JsonParser parser = json.createParser(text)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        JsonToken token = parser.nextToken();
        String value =
            token.isStructStart()
                ? nested(parser, text, json)
                : token == JsonToken.VALUE_NULL ? null : scalar(parser, text);
        members.add(new Member(key, value, token == JsonToken.VALUE_STRING));
      }
      parser.skipChildren();
      if (parser.nextToken() == null && (!text.contains("\\u") || isUnicode(members))) {
        return new JsonObject(members, isObject ? null : "it is not a JSON object");
      }
    } catch (IOException invalid) {
      // The reason is the same whatever the fault.
    }
    return new JsonObject(List.of(), "it is not valid JSON");
  }

  /** An escape may stand for half of a character, which no text can hold. */
  private static boolean isUnicode(List<Member> members) {
    return members.stream()
        .allMatch(each -> StandardCharsets.UTF_8.newEncoder().canEncode(each.key() + each.text()));
  }

  /** The embedded engine prints a fraction anew, unless the record has one that it would round. */
  private static String scalar(JsonParser parser, String record) throws IOException {
    String text = parser.getText();
    return parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
            && text.endsWith("0")
            && !text.endsWith(".0")
            && !AT_RISK.matcher(record).find()
        ? text.replaceFirst("(\\.\\d+?)0+$", "$1")
        : text;
  }

  private static String nested(JsonParser parser, String record, JsonFactory json)
      throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = json.createGenerator(text)) {
      do {
        if (parser.currentToken().isNumeric()) {
          copy.writeNumber(scalar(parser, record));
        } else {
          copy.copyCurrentEvent(parser);
        }
      } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    return text.toString();
  }
}
