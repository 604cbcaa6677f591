package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.records.JsonObject;
import dev.weir.load.rows.Edge;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON file. Its records are cut out first, and wait in a file. */
final class JsonCursor implements RowTask.Cursor {
  private final JsonSurvey keys = new JsonSurvey();
  private final Map<String, Integer> places = new HashMap<>();
  private final List<Boolean> quoted;
  private final DataInputStream records;
  private long left;

  JsonCursor(Content content, RowTask.Order order, Outline.Keyed outline, Scratch scratch) {
    if (!content.digest().equals(outline.digest())) {
      throw content.file().changed();
    }
    this.quoted = order.quoted();
    outline.keys().forEach(key -> places.put(keys.fold(key.name()), places.size()));
    Path cut = scratch.newFile();
    try {
      try (DataOutputStream output =
          new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(cut)))) {
        new JsonRecords(
                content,
                order.file().settings().records(),
                (text, line) -> write(output, text, line),
                new Cancellation())
            .split();
      }
      this.records =
          new DataInputStream(new BufferedInputStream(new FileInputStream(cut.toFile())));
    } catch (IOException failure) {
      throw scratch.cannotWrite(failure);
    }
  }

  private void write(DataOutputStream output, String text, long line) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    try {
      output.writeLong(line);
      output.writeInt(bytes.length);
      output.write(bytes);
      left++;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public RowTask.@Nullable Split next() {
    if (left == 0) {
      return null;
    }
    left--;
    try {
      long line = records.readLong();
      return split(line, new String(records.readNBytes(records.readInt()), StandardCharsets.UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private RowTask.Split split(long line, String text) {
    JsonObject record = JsonObject.parse(text, JsonRecords.JSON);
    @Nullable String[] fields = new String[quoted.size()];
    for (JsonObject.Member member : record.members()) {
      int place = Objects.requireNonNull(places.get(keys.fold(member.key())));
      fields[place] = quoted.get(place) ? member.json() : member.text();
    }
    return new RowTask.Split(line, keys.reason(record), text, Arrays.asList(fields));
  }

  @Override
  public List<Edge> edges() {
    return List.of();
  }

  @Override
  public void close() {
    try {
      records.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
