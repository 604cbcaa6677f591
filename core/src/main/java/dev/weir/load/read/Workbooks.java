package dev.weir.load.read;

import dev.weir.load.files.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the sheets of workbooks. The {@code excel} module provides it. */
public interface Workbooks {
  /**
   * A row that has a value.
   *
   * @param number as the spreadsheet shows it
   * @param cells from the first column on, as texts: dates in ISO 8601, an empty cell as ""
   * @param fault why the row is unreadable, or ""
   */
  record Line(long number, List<String> cells, String fault) {}

  /** A sheet's rows, from the top. */
  interface Cursor extends AutoCloseable {
    /** Null after the last. */
    @Nullable Line next();

    @Override
    void close();
  }

  /** It and the sheet throw {@link BadFileException} for a workbook that cannot be read. */
  Cursor open(Content content, ReadOptions options);
}
