package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.read.Records.Entry;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file's rows written again as standard CSV that the engine cannot misread. Each row begins with
 * its line, the reason why it is unreadable if it is, and its raw text.
 *
 * @param longestRow no row has more bytes than this
 */
record NumberedCopy(Path path, long rows, long longestRow) {
  static NumberedCopy write(
      Content content, TextScan scan, Scratch scratch, Cancellation cancellation) {
    TextLayout layout = scan.layout();
    Path path = scratch.newFile();
    long rows = 0;
    long longest = 0;
    try (Lines lines = new Lines(content);
        Writer output = Files.newBufferedWriter(path)) {
      for (long line = 0; line < layout.headerLine(); line++) {
        lines.next();
      }
      Records records = new Records(lines::next, layout.headerLine() + 1, layout.dialect());
      for (Entry record = records.next(); record != null; record = records.next()) {
        cancellation.check();
        boolean trailing = record.text().isEmpty() && record.firstLine() > content.lines();
        boolean kept =
            scan.keepsEmptyRows() && !trailing && record.fields().size() >= layout.namedWidth();
        if (kept || !record.isBlank()) {
          String row = row(record, layout);
          output.write(row);
          rows++;
          longest = Math.max(longest, 3L * row.length());
        }
      }
    } catch (IOException failure) {
      throw scratch.cannotWrite(failure);
    }
    return new NumberedCopy(path, rows, longest);
  }

  private static String row(Entry record, TextLayout layout) {
    String reason = reason(record, layout);
    StringBuilder row = new StringBuilder().append(record.firstLine());
    append(row, reason);
    append(row, record.text());
    List<String> fields = reason.isEmpty() ? record.fields() : List.of();
    for (int index = 0; index < layout.names().size(); index++) {
      append(row, index < fields.size() ? fields.get(index) : "");
    }
    return row.append('\n').toString();
  }

  private static void append(StringBuilder row, String field) {
    row.append(",\"").append(field.replace("\"", "\"\"")).append('"');
  }

  private static String reason(Entry record, TextLayout layout) {
    if (record.isBroken()) {
      return "a quote does not close its field (if the file escapes quotes in another way or has"
          + " none, set from.escape or from.quote)";
    }
    int fields = record.fields().size();
    if (fields >= layout.namedWidth() && record.width() <= layout.names().size()) {
      return "";
    }
    return "the row has %d field%s, and the header on line %d has %d"
        .formatted(fields, fields == 1 ? "" : "s", layout.headerLine(), layout.namedWidth());
  }
}
