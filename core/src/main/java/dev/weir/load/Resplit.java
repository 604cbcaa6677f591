package dev.weir.load;

import dev.weir.load.read.FieldMap;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.TextOptions;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Splits anew the quarantined rows of one delivery that could not be split, under the quotes that
 * the load has now. Lines that were taken for several broken rows may turn out to be one.
 */
record Resplit(FieldMap fields, TextOptions options, int width) {
  /** The spool's columns before the values: delivery, line, record and reason. */
  static final int MARKS = 4;

  /** A quarantined row that has no values. */
  record Unsplit(long line, String record, String reason) {
    long nextLine() {
      return line + Math.max(1, record.lines().count());
    }
  }

  /**
   * @param rows in the order of their lines
   */
  void write(int delivery, List<Unsplit> rows, Spool spool) {
    NavigableMap<Long, Unsplit> adjoining = new TreeMap<>();
    for (Unsplit row : rows) {
      if (fields.wasSplit(row.record())) {
        write(delivery, new FieldMap.Row(row.line(), row.record(), null), row.reason(), spool);
        continue;
      }
      if (!adjoining.isEmpty() && adjoining.lastEntry().getValue().nextLine() != row.line()) {
        write(delivery, adjoining, spool);
        adjoining.clear();
      }
      adjoining.put(row.line(), row);
    }
    if (!adjoining.isEmpty()) {
      write(delivery, adjoining, spool);
    }
  }

  private void write(int delivery, NavigableMap<Long, Unsplit> adjoining, Spool spool) {
    String text =
        adjoining.values().stream().map(Unsplit::record).collect(Collectors.joining("\n"));
    for (FieldMap.Row row : fields.split(adjoining.firstKey(), text, options)) {
      Unsplit earlier = Objects.requireNonNull(adjoining.floorEntry(row.line())).getValue();
      write(delivery, row, earlier.reason(), spool);
    }
  }

  private void write(int delivery, FieldMap.Row row, String reason, Spool spool) {
    Map<Integer, String> values = row.values();
    spool.add(Integer.toString(delivery));
    spool.add(Long.toString(row.line()));
    spool.add(row.text());
    spool.add(values == null ? reason : null);
    for (int slot = 0; slot < width; slot++) {
      spool.add(values == null ? null : values.get(slot));
    }
    spool.endRow();
  }
}
