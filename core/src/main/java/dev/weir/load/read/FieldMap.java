package dev.weir.load.read;

import dev.weir.load.read.Records.Entry;
import dev.weir.project.loads.TextOptions;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which column each field of a delimited delivery fills. The quarantine keeps it with the rows that
 * could not be split, so that a replay can split them without their file.
 *
 * @param slots one for each field of the header; negative where that is blank
 * @param spaced whether a space follows each delimiter, and so is no part of a value
 * @param folders the values that the file's folders give, by slot
 */
public record FieldMap(
    String delimiter,
    String quote,
    String escape,
    boolean spaced,
    List<Integer> slots,
    SortedMap<Integer, String> folders) {

  /**
   * A record, as it is split under other quotes.
   *
   * @param values by slot, those that are not empty; null if it still cannot be split
   */
  public record Row(long line, String text, @Nullable SortedMap<Integer, String> values) {}

  static FieldMap of(FilePart part, TextLayout layout) {
    Iterator<Integer> named = part.slots().iterator();
    List<Integer> slots =
        layout.names().stream().map(name -> name.isEmpty() ? -1 : named.next()).toList();
    SortedMap<Integer, String> folders = new TreeMap<>();
    part.folders()
        .forEach((slot, value) -> folders.put(slot, Objects.requireNonNullElse(value.text(), "")));
    Dialect dialect = layout.dialect();
    return new FieldMap(
        dialect.delimiter(), dialect.quote(), dialect.escape(), layout.spaced(), slots, folders);
  }

  /** Whether a load's settings would split the delivery in another way than it was. */
  public boolean differsFrom(TextOptions options) {
    return !quote.equals(options.quote()) || !escape.equals(options.escape());
  }

  /** Splits anew some lines that follow each other in their file. */
  public List<Row> split(long firstLine, String text, TextOptions options) {
    List<String> lines = List.of((text + "\n").split("(?<=\n)|(?<=\r)(?!\n)"));
    Records records =
        Records.of(lines, firstLine, new Dialect(delimiter, options.quote(), options.escape()));
    return Stream.generate(records::next)
        .takeWhile(Objects::nonNull)
        .filter(record -> !record.isBlank())
        .map(record -> new Row(record.firstLine(), record.text(), withFolders(record)))
        .toList();
  }

  /**
   * Whether a text was a row under the delivery's own quotes, and so is unreadable for its values.
   */
  public boolean wasSplit(String text) {
    Entry record = Records.of(List.of(text), 0, new Dialect(delimiter, quote, escape)).next();
    return record != null && fits(record);
  }

  /** Whether a record has a field for each column, and no value where the header is blank. */
  boolean fits(Entry record) {
    List<String> fields = record.fields();
    return IntStream.range(0, Math.max(fields.size(), slots.size()))
        .allMatch(
            index ->
                (index < slots.size() && slots.get(index) >= 0)
                    ? index < fields.size()
                    : (index >= fields.size() || fields.get(index).isBlank()));
  }

  int firstSlot() {
    return slots.stream().filter(slot -> slot >= 0).findFirst().orElse(-1);
  }

  /** By slot, the values of a record that {@link #fits}, without the empty ones. */
  SortedMap<Integer, String> values(Entry record) {
    SortedMap<Integer, String> values = new TreeMap<>();
    for (int index = 0; index < slots.size(); index++) {
      String field = slots.get(index) < 0 ? "" : record.fields().get(index);
      String value = spaced && index > 0 && field.startsWith(" ") ? field.substring(1) : field;
      if (!value.isEmpty()) {
        values.put(slots.get(index), value);
      }
    }
    return values;
  }

  /** Null too where the record and its folder give one column different values. */
  private @Nullable SortedMap<Integer, String> withFolders(Entry record) {
    if (!fits(record)) {
      return null;
    }
    SortedMap<Integer, String> values = values(record);
    for (Map.Entry<Integer, String> folder : folders.entrySet()) {
      if (!slots.contains(folder.getKey())) {
        values.put(folder.getKey(), folder.getValue());
      } else if (!folder.getValue().equals(values.getOrDefault(folder.getKey(), ""))) {
        return null;
      }
    }
    values.values().removeIf(String::isEmpty);
    return values;
  }
}
