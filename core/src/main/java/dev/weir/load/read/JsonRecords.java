package dev.weir.load.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Location;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.project.loads.FileOrigin.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts a JSON or JSON Lines file into the texts of its records, each with its line. */
final class JsonRecords {
  static final int MAX_DEPTH = 200;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private final Content content;
  private final List<String> path;
  private final ObjLongConsumer<String> sink;
  private final Cancellation cancellation;
  private long copied;

  /**
   * @param path the keys that lead to the records
   * @param sink takes each record's text and line
   */
  JsonRecords(
      Content content, List<String> path, ObjLongConsumer<String> sink, Cancellation cancellation) {
    this.content = content;
    this.path = path;
    this.sink = sink;
    this.cancellation = cancellation;
  }

  /** Throws if a text is nested too deeply or, in a lesser way, too large. */
  static void requireWithinLimits(String text, Location place) {
    int opened = 0;
    for (int index = 0; text.length() > MAX_DEPTH && index < text.length(); index++) {
      opened += text.charAt(index) == '{' || text.charAt(index) == '[' ? 1 : 0;
    }
    if (opened > MAX_DEPTH && failureOf(text) instanceof StreamConstraintsException beyond) {
      throw tooLarge(place, beyond);
    }
  }

  private static @Nullable IOException failureOf(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      parser.skipChildren();
      return null;
    } catch (IOException failure) {
      return failure;
    }
  }

  /** Whether the file has a record on each line. */
  boolean isInLines() {
    return content.format() == Format.JSONL && path.isEmpty() && !beginsWithArray();
  }

  void split() {
    if (isInLines()) {
      splitLines();
    } else {
      splitValues();
    }
  }

  /** Whether the file is an array of objects, whatever its name says. */
  private boolean beginsWithArray() {
    try (JsonParser parser = JSON.createParser(open())) {
      return parser.nextToken() == JsonToken.START_ARRAY
          && parser.nextToken() == JsonToken.START_OBJECT;
    } catch (IOException leftToTheReading) {
      return false;
    }
  }

  /** Takes each line that is not blank for a record, whether or not it is JSON. */
  private void splitLines() {
    try (Lines lines = new Lines(content)) {
      long number = 0;
      for (String line = lines.next(); line != null; line = lines.next()) {
        number++;
        if (number == 1 && line.indexOf('\0') >= 0) {
          throw Lines.notUtf8(content, number);
        }
        if (!line.isBlank()) {
          String text = line.substring(0, Lines.lengthOf(line));
          requireWithinLimits(text, Lines.place(content, number));
          if (text.length() == line.length() && failureOf(text) != null) {
            throw Lines.cutOff(content, number);
          }
          add(number, text);
        }
      }
    }
  }

  /** Takes the items of an array, or an object, from each of the file's values. */
  private void splitValues() {
    try (Reader copy = open();
        JsonParser parser = JSON.createParser(open())) {
      try {
        while (parser.nextToken() != null) {
          descend(parser, copy, 0);
        }
      } catch (JsonProcessingException failure) {
        throw fault(parser, failure);
      }
    } catch (CharacterCodingException failure) {
      throw Lines.notUtf8(content);
    } catch (IOException failure) {
      throw content.file().cannotRead(failure);
    }
  }

  private void descend(JsonParser parser, Reader copy, int depth) throws IOException {
    if (depth == path.size()) {
      records(parser, copy);
      return;
    }
    long line = parser.currentTokenLocation().getLineNr();
    Set<String> keys = new TreeSet<>();
    boolean found = false;
    while (parser.currentToken() != JsonToken.START_ARRAY
        && parser.getParsingContext().getNestingDepth() > depth
        && parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      parser.nextToken();
      if (key.equals(path.get(depth))) {
        found = true;
        descend(parser, copy, depth + 1);
      } else {
        parser.skipChildren();
      }
      if (keys.size() < 20) {
        keys.add(key);
      }
    }
    if (!found) {
      throw new BadFileException(
          ErrorCode.INVALID_DATA,
          Lines.place(content, line),
          "There is no key '%s' here%s."
              .formatted(
                  path.get(depth), keys.isEmpty() ? "" : ", only: " + String.join(", ", keys)),
          "Mend 'from.records', or have the file sent again.");
    }
  }

  private void records(JsonParser parser, Reader copy) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      record(parser, copy);
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      record(parser, copy);
    }
  }

  /** The parser only finds a record's ends. Its text comes from a second reader, as written. */
  private void record(JsonParser parser, Reader copy) throws IOException {
    long line = parser.currentTokenLocation().getLineNr();
    if (!parser.currentToken().isStructStart()) {
      boolean isString = parser.currentToken() == JsonToken.VALUE_STRING;
      add(line, isString ? Json.write(parser.getText()) : parser.getText());
      return;
    }
    long start = parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    long end = parser.currentTokenLocation().getCharOffset() + 1;
    if (end - start > Lines.MAX_BYTES) {
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          Lines.place(content, line),
          "The record that begins here is longer than " + (Lines.MAX_BYTES >> 20) + " MiB.",
          "If the records lie inside it, name their key in 'from.records'.");
    }
    CharBuffer text = CharBuffer.allocate((int) (end - start));
    boolean whole = copy.skip(start - copied) == start - copied;
    while (whole && text.hasRemaining()) {
      whole = copy.read(text) > 0;
    }
    if (!whole) {
      throw content.file().changed();
    }
    copied = end;
    add(line, text.flip().toString());
  }

  private void add(long line, String text) {
    cancellation.check();
    sink.accept(text, line);
  }

  private Reader open() throws IOException {
    BufferedReader reader = Files.newBufferedReader(content.path());
    try {
      reader.mark(1);
      if (reader.read() != '\uFEFF') {
        reader.reset();
      }
      return reader;
    } catch (IOException failure) {
      reader.close();
      throw failure;
    }
  }

  private BadFileException fault(JsonParser parser, JsonProcessingException failure) {
    long line = parser.currentLocation().getLineNr();
    String cause = failure.getOriginalMessage();
    if (failure instanceof StreamConstraintsException beyond) {
      return tooLarge(Lines.place(content, line), beyond);
    }
    if (failure instanceof JsonEOFException || cause.startsWith("Unexpected end-of-input")) {
      return Lines.cutOff(content, line);
    }
    if (cause.contains("CTRL-CHAR, code 0)")) {
      return Lines.notUtf8(content, line);
    }
    return new BadFileException(
        ErrorCode.UNREADABLE_FILE,
        Lines.place(content, line),
        "This is not valid JSON: " + cause.replaceAll(" \\((not recognized|for \\w+ start).*", ""),
        "Mend the file. If it has one record a line, 'from.format: jsonl' sets broken ones aside.");
  }

  private static BadFileException tooLarge(Location place, StreamConstraintsException beyond) {
    return new BadFileException(
        ErrorCode.LIMIT_EXCEEDED,
        place,
        beyond.getOriginalMessage().replaceAll(", from `.*`", "") + ".",
        "Deliver flatter or smaller records.");
  }
}
