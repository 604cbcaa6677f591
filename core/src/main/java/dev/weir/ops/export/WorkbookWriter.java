package dev.weir.ops.export;

import dev.weir.engine.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Writes an Excel workbook. The {@code excel} module provides it. */
public interface WorkbookWriter {
  /**
   * Writes a query's rows, under their column names, as the workbook's only sheet.
   *
   * @param notes is told of each column that had to be written as text
   * @return how many rows
   */
  long write(
      Session session, String query, String sheet, OutputStream output, Consumer<String> notes)
      throws IOException;
}
