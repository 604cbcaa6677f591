package dev.weir.load.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.load.files.Content;
import dev.weir.load.read.Records.Entry;
import dev.weir.load.rows.Edge;
import dev.weir.load.typing.Margins;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first record below a header and the last few, where people put units and totals. */
final class Ends {
  /** Notes may follow the totals. */
  private static final int LAST_RECORDS = 10;

  private static final int TAIL_BYTES = 128 << 10;

  private final Deque<Entry> last = new ArrayDeque<>();
  private @Nullable Entry first;

  /**
   * Reads only the start and the end of a file whose lines end in line feeds. A line from within a
   * quoted value may pass for a record here, but then no row has its values.
   */
  static Ends of(Content content, TextLayout layout) {
    Ends ends = new Ends();
    try (Lines lines = new Lines(content)) {
      Records records = Records.below(layout, lines);
      Stream.generate(records::next)
          .takeWhile(Objects::nonNull)
          .filter(record -> !record.isBlank())
          .findFirst()
          .ifPresent(ends::add);
    }
    String tail = tail(content);
    int end = tail.length();
    while (ends.last.size() < LAST_RECORDS && tail.lastIndexOf('\n', end - 2) >= 0) {
      int start = tail.lastIndexOf('\n', end - 2) + 1;
      Entry record = Records.of(List.of(tail.substring(start, end)), 0, layout.dialect()).next();
      if (record != null && !record.isBlank()) {
        ends.last.addFirst(record);
      }
      end = start;
    }
    return ends;
  }

  /** Takes note of a delivery's next record. */
  void add(Entry record) {
    if (first == null) {
      first = record;
      return;
    }
    last.addLast(record);
    if (last.size() > LAST_RECORDS) {
      last.removeFirst();
    }
  }

  /** Those of the records that may be units or totals. */
  List<Edge> suspects(int delivery, FieldMap fields, List<String> nulls) {
    List<Edge> edges = new ArrayList<>();
    for (Entry record : Stream.concat(Stream.ofNullable(first), last.stream()).toList()) {
      if (fields.fits(record)) {
        SortedMap<Integer, String> values = fields.values(record);
        values.values().removeIf(value -> value.isBlank() || nulls.contains(value));
        edges.add(new Edge(delivery, record.equals(first), values, fields.firstSlot()));
      }
    }
    return edges.stream().distinct().filter(Margins::isSuspect).toList();
  }

  private static String tail(Content content) {
    try (RandomAccessFile file = new RandomAccessFile(content.path().toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.min(file.length(), TAIL_BYTES)];
      file.seek(file.length() - bytes.length);
      file.readFully(bytes);
      return new String(bytes, UTF_8);
    } catch (IOException failure) {
      throw content.file().cannotRead(failure);
    }
  }
}
