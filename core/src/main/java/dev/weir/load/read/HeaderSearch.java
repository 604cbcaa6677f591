package dev.weir.load.read;

import dev.weir.base.ErrorCode;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.read.Records.Entry;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.FileOrigin.Format;
import dev.weir.project.loads.TextOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the header of a delimited file, and the delimiter under which the most rows fit it.
 *
 * <p>The engine's sniffer is not asked: it knows no title rows, and a title or one broken row makes
 * it choose a delimiter that turns the file into other columns without any error.
 */
final class HeaderSearch {
  static final int SAMPLE_LINES = 200;

  /** The sample goes on to the end of a quoted field, unless the quote is a stray one. */
  private static final int MOST_LINES = 10 * SAMPLE_LINES;

  private static final int MAX_TITLES = 20;

  /** A comma loses a tie, since it also stands in numbers and prose. */
  private static final List<String> DELIMITERS = List.of("\t", ";", "|", ",");

  /** A number or a date. Years are left out, since they do head columns. */
  private static final Pattern VALUE =
      Pattern.compile(" *(?!(19|20)\\d\\d *$)[-+]?\\d[-\\d.,/: ]*");

  private final Content content;
  private final TextOptions options;
  private final List<String> sample = new ArrayList<>();
  private long firstLine = 1;

  /** The sample under one dialect: its records that are not blank, from the header on. */
  private record Table(Dialect dialect, int titles, List<Entry> records) {
    Entry header() {
      return records.get(0);
    }

    /** Whether the header stands alone above what looks like another, with values under it. */
    boolean hasSecondHeader() {
      return records.size() > 2
          && records.get(1).firstLine() > header().lastLine() + 1
          && records.get(2).firstLine() == records.get(1).lastLine() + 1
          && records.get(1).width() > 1
          && !hasValue(records.get(1))
          && records.stream().skip(2).allMatch(HeaderSearch::hasValue);
    }

    /** A record counts for all of its lines, which another delimiter would take for records. */
    long fittingLines() {
      int fields = header().fields().size();
      return fields < 2
          ? 0
          : records.stream()
              .filter(record -> record.fields().size() == fields)
              .mapToLong(record -> record.lastLine() - record.firstLine() + 1)
              .sum();
    }
  }

  private HeaderSearch(Content content, TextOptions options) {
    this.content = content;
    this.options = options;
  }

  /** Empty for a file that has not even a header. */
  static Optional<TextLayout> find(Content content, TextOptions options) {
    HeaderSearch search = new HeaderSearch(content, options);
    search.readSample();
    return search.bestTable().map(search::layout);
  }

  /** As {@link #find}, among the first rows of a sheet. */
  static Optional<TextLayout> among(List<Entry> records, Content content, TextOptions options) {
    HeaderSearch search = new HeaderSearch(content, options);
    return search.table(Dialect.STANDARD, records).map(search::layout);
  }

  private void readSample() {
    long skip = options.skip() == null ? 0 : options.skip();
    long size = 0;
    boolean isQuoted = false;
    try (Lines lines = new Lines(content)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (sample.isEmpty() && (firstLine <= skip || line.isBlank())) {
          firstLine++;
          continue;
        }
        sample.add(line);
        size += line.length();
        isQuoted ^=
            line.chars().filter(sign -> options.quote().indexOf(sign) >= 0).count() % 2 == 1;
        if (sample.size() >= (isQuoted ? MOST_LINES : SAMPLE_LINES) || size > Lines.MAX_BYTES) {
          return;
        }
      }
    }
    if (sample.isEmpty() && skip > 0 && content.lines() > 0) {
      throw fault(0, "Nothing follows the " + skip + " skipped lines.", "Lower 'from.skip'.");
    }
  }

  private Optional<Table> bestTable() {
    if (options.delimiter() != null) {
      return table(options.delimiter());
    }
    String usual = content.format() == Format.TSV ? "\t" : ",";
    return DELIMITERS.stream()
        .filter(delimiter -> sample.stream().anyMatch(line -> line.contains(delimiter)))
        .flatMap(delimiter -> table(delimiter).stream())
        .filter(table -> table.fittingLines() > 0)
        .max(
            Comparator.comparingLong(Table::fittingLines)
                .thenComparingInt(table -> table.header().width()))
        .or(() -> table(usual));
  }

  private Optional<Table> table(String delimiter) {
    Dialect dialect = new Dialect(delimiter, options.quote(), options.escape());
    Records reader = Records.of(sample, firstLine, dialect);
    List<Entry> records = new ArrayList<>();
    for (Entry record = reader.next(); record != null; record = reader.next()) {
      if (!record.isBlank()) {
        records.add(record);
      }
    }
    return table(dialect, records);
  }

  private Optional<Table> table(Dialect dialect, List<Entry> records) {
    if (records.isEmpty()) {
      return Optional.empty();
    }
    int titles = options.skip() == null ? titles(records) : 0;
    return Optional.of(new Table(dialect, titles, records.subList(titles, records.size())));
  }

  /**
   * How many records stand above the header. They count as a title only with some sign of it, since
   * a file of one column begins in the same way.
   */
  private static int titles(List<Entry> records) {
    int count = 0;
    while (count < records.size() - 1 && isTitle(records, count)) {
      count++;
    }
    Entry header = records.get(count);
    if (count == 0 || count > MAX_TITLES || header.width() < 2 || hasValue(header)) {
      return 0;
    }
    Entry last = records.get(count - 1);
    List<Entry> rows = records.subList(count + 1, records.size());
    boolean padded = last.fields().size() > 1;
    boolean setApart = last.lastLine() + 1 < header.firstLine() || last.text().startsWith("#");
    boolean rowsFollow =
        rows.stream().anyMatch(row -> row.fields().size() == header.fields().size());
    return padded || (rowsFollow && (setApart || rows.stream().anyMatch(HeaderSearch::hasValue)))
        ? count
        : 0;
  }

  private static boolean isTitle(List<Entry> records, int index) {
    Entry record = records.get(index);
    return record.width() == 1
        || (record.text().startsWith("#")
            && records.stream()
                .skip(index)
                .filter(below -> !below.text().startsWith("#"))
                .limit(1)
                .anyMatch(
                    below ->
                        below.width() > record.fields().size() || record.text().contains(": ")));
  }

  private static boolean hasValue(Entry record) {
    return record.fields().stream().anyMatch(field -> VALUE.matcher(field).matches());
  }

  private TextLayout layout(Table table) {
    Entry header = table.header();
    if (header.text().indexOf('\0') >= 0) {
      throw Lines.notUtf8(content, header.firstLine());
    }
    if (!header.fault().isEmpty()) {
      throw fault(header.firstLine(), "In the header, " + header.fault() + ".", "Mend the cell.");
    }
    if (header.isBroken()) {
      throw fault(
          header.firstLine(),
          "The header has a quote that does not close its field.",
          "Mend it, or set 'from.skip' or 'from.quote'.");
    }
    if (options.skip() == null && VALUE.matcher(header.fields().get(0)).matches()) {
      throw fault(
          header.firstLine(),
          "The file seems to have no header: it begins with '" + header.fields().get(0) + "'.",
          "Add a header. If this line is one, say so with 'from.skip: "
              + (header.firstLine() - 1)
              + "'.");
    }
    if (options.skip() == null && table.hasSecondHeader()) {
      long second = table.records().get(1).firstLine();
      throw fault(
          header.firstLine(),
          "The header may be on this line or on line " + second + ".",
          "Say which with 'from.skip: %d' or 'from.skip: %d'."
              .formatted(header.firstLine() - 1, second - 1));
    }
    List<String> names =
        new ArrayList<>(header.fields().stream().map(DeliveredNames::tidy).toList());
    boolean firstHasValues =
        table.records().stream().anyMatch(row -> !row.isBroken() && !row.fields().get(0).isBlank());
    if (names.get(0).isEmpty() && firstHasValues) {
      // pandas and R write their row index under a blank name.
      names.set(0, "column0");
    }
    boolean spaced =
        header.fields().stream().skip(1).anyMatch(field -> field.startsWith(" "))
            && table.records().stream().allMatch(Entry::spaced);
    return new TextLayout(table.dialect(), header.lastLine(), table.titles(), names, spaced);
  }

  private BadFileException fault(long line, String cause, String hint) {
    return new BadFileException(ErrorCode.INVALID_DATA, Lines.place(content, line), cause, hint);
  }
}
