package dev.weir.connectors.excel;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;

/** Fills a sheet from the top, and keeps only its last few rows in memory. */
final class SheetCells {
  private static final int LONGEST_TEXT = 32_767;
  private static final int CELLS_HELD = 10_000;
  private static final int NARROWEST_COLUMN = 24;

  /** What XML cannot carry, and the start of a text that Excel would take for such an escape. */
  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private final Worksheet sheet;
  private final List<Column> columns;
  private final List<CellForm> forms;
  private int firstHeld = 1;
  private int next;

  /** Writes the header. */
  SheetCells(Worksheet sheet, List<Column> columns, List<CellForm> forms) {
    this.sheet = sheet;
    this.columns = columns;
    this.forms = forms;
    for (int column = 0; column < columns.size(); column++) {
      String name = columns.get(column).name();
      putText(column, name);
      // Excel shows ### in place of a number or a date that is wider than its column.
      sheet.width(
          column, Math.min(Math.max(name.length() + 2, NARROWEST_COLUMN), Worksheet.MAX_COL_WIDTH));
    }
    sheet.range(0, 0, 0, columns.size() - 1).style().bold().set();
    sheet.freezePane(0, 1);
    next = 1;
  }

  void add(Row row) {
    for (int column = 0; column < forms.size(); column++) {
      String value = row.textOrNull(column);
      if (value != null) {
        switch (forms.get(column).kind()) {
          case TEXT -> putText(column, value);
          case NUMBER -> sheet.value(next, column, new BigDecimal(value));
          case TRUTH -> sheet.value(next, column, row.flag(column));
        }
      }
    }
    next++;
    if ((next - firstHeld) * forms.size() >= CELLS_HELD) {
      flush();
    }
  }

  void flush() {
    for (int column = 0; column < forms.size() && firstHeld < next; column++) {
      sheet
          .range(firstHeld, column, next - 1, column)
          .style()
          .format(forms.get(column).format())
          .set();
    }
    firstHeld = next;
    try {
      sheet.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** An inline string is never a formula, and unlike a shared one it does not stay in memory. */
  private void putText(int column, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED,
              "An Excel cell holds %,d characters, and column '%s' has %,d in row %,d.",
              LONGEST_TEXT,
              columns.get(column).name(),
              text.length(),
              next)
          .withHint("Shorten it or leave it out with a query, or write CSV or Parquet.")
          .toException();
    }
    String escaped =
        ESCAPED
            .matcher(text)
            .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    if (escaped.equals(escaped.trim()) && escaped.indexOf('\n') < 0) {
      sheet.inlineString(next, column, escaped);
    } else {
      // Only in this form does the library tell Excel to keep white space.
      sheet.inlineString(next, column, RichText.builder().run(escaped).end().build());
    }
  }
}
