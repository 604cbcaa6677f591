package dev.weir.load.read;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.REASON;

import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Scratch;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.FileOrigin.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Reads delimited files of one layout into the raw table.
 *
 * <p>The engine reads them first. Its rows are trusted only for a file in which they account for
 * every line; any other file is read again through a {@link NumberedCopy}.
 */
record TextReader(
    Session session,
    RawTable raw,
    TextScan scan,
    ReadOptions options,
    BiConsumer<FilePart, Ends> ends) {

  /** Reads the files that the engine can, and gives the number of rows in each of those. */
  Map<Integer, Long> readQuickly(List<FilePart> offered) {
    Map<Integer, Long> rows = new HashMap<>();
    scan.slots().forEach(raw::expectText);
    // A bare CR would spoil the count of lines, and the engine reads "a" "b" as one value, a b.
    List<FilePart> parts = offered.stream().filter(part -> part.content().regular()).toList();
    if (parts.isEmpty() || !Dialect.STANDARD.quote().contains(scan.layout().dialect().quote())) {
      return rows;
    }
    try {
      FolderValues.insert(raw, parts, scan.quick(parts));
    } catch (SqlException beyondTheEngine) {
      // It gives up a whole scan over, say, mixed line endings. The exact reading names real
      // faults.
      return rows;
    }
    Map<Integer, Long> given = count(parts, "count(*)");
    Map<Integer, Long> lines = new HashMap<>(given);
    List<FilePart> doubtful = unaccounted(parts, lines);
    if (!doubtful.isEmpty()) {
      String text =
          scan.slots().stream()
              .map(RawTable::slot)
              .collect(Collectors.joining(", ", "concat(", ")"));
      count(doubtful, "sum(strlen(%1$s) - strlen(replace(%1$s, chr(10), '')))".formatted(text))
          .forEach((delivery, breaks) -> lines.merge(delivery, breaks, Long::sum));
      doubtful = unaccounted(doubtful, lines);
    }
    if (!doubtful.isEmpty()) {
      raw.delete(among(doubtful));
    }
    parts.forEach(part -> rows.put(part.delivery(), given.getOrDefault(part.delivery(), 0L)));
    doubtful.forEach(part -> rows.remove(part.delivery()));
    Map<Integer, Long> empty =
        count(parts, "count_if(" + REASON + " = " + TextScan.EMPTY_ROW + ")");
    empty.forEach((delivery, count) -> rows.merge(delivery, -count, Long::sum));
    if (empty.values().stream().anyMatch(count -> count > 0)) {
      raw.delete(REASON + " = " + TextScan.EMPTY_ROW);
    }
    return rows;
  }

  /** Reads files with their lines and raw records, and gives the number of rows in each. */
  Map<Integer, Long> readExactly(
      List<FilePart> parts, Scratch scratch, BiConsumer<FilePart, BadFileException> faults) {
    Map<Integer, Long> rows = new HashMap<>();
    List<FilePart> copied = new ArrayList<>();
    List<NumberedCopy> copies = new ArrayList<>();
    for (FilePart part : parts) {
      try {
        NumberedCopy copy =
            part.content().format() == Format.EXCEL
                ? new SheetRecords(part.content(), options).copy(scan, scratch)
                : NumberedCopy.write(part.content(), scan, scratch, options.cancellation());
        rows.put(part.delivery(), copy.rows());
        ends.accept(part, copy.ends());
        copied.add(part);
        copies.add(copy);
      } catch (BadFileException fault) {
        faults.accept(part, fault);
      }
    }
    if (!copies.isEmpty()) {
      FolderValues.insert(raw, copied, scan.exact(copied, copies));
    }
    return rows;
  }

  private List<FilePart> unaccounted(List<FilePart> parts, Map<Integer, Long> lines) {
    long above = scan.layout().headerLine();
    return parts.stream()
        .filter(part -> lines.getOrDefault(part.delivery(), 0L) != part.content().lines() - above)
        .toList();
  }

  private Map<Integer, Long> count(List<FilePart> parts, String aggregate) {
    Map<Integer, Long> counts = new HashMap<>();
    session
        .list(
            "select %s, (%s)::bigint from %s where %s group by 1"
                .formatted(DELIVERY, aggregate, RawTable.NAME, among(parts)),
            row -> Map.entry((int) row.number(0), row.number(1)))
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
    return counts;
  }

  private static String among(List<FilePart> parts) {
    return RawTable.among(parts.stream().map(FilePart::delivery).toList());
  }
}
