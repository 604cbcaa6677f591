package dev.weir.connectors.excel;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.HeldResult;
import dev.weir.engine.Session;
import dev.weir.ops.export.WorkbookWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a query's rows as a workbook in which no value has changed. */
public final class SheetWriter implements WorkbookWriter {
  /** The header takes one row. */
  private static final int MOST_ROWS = Worksheet.MAX_ROWS - 1;

  private static final int LONGEST_NAME = 31;

  @Override
  public long write(
      Session session, String query, String sheet, OutputStream output, Consumer<String> notes)
      throws IOException {
    if (session.describe(query).size() > Worksheet.MAX_COLS) {
      throw tooMany(Worksheet.MAX_COLS, "columns");
    }
    HeldResult result =
        new HeldResult(session, "from " + Sql.enclosed(query) + " limit " + (MOST_ROWS + 1));
    if (result.size() > MOST_ROWS) {
      throw tooMany(MOST_ROWS, "rows under its header");
    }
    List<CellForm> forms = forms(result, notes);
    try (Workbook workbook = new Workbook(output, "Weir", null)) {
      SheetCells cells =
          new SheetCells(workbook.newWorksheet(name(sheet)), result.columns(), forms);
      result.forEach(forms.stream().map(CellForm::value).toList(), cells::add);
      cells.flush();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
    return result.size();
  }

  /** A column is text throughout if one value needs it, since a sum would skip that one unseen. */
  private static List<CellForm> forms(HeldResult result, Consumer<String> notes) {
    List<CellForm> forms = new ArrayList<>();
    for (Column column : result.columns()) {
      forms.add(CellForm.of(column, HeldResult.value(forms.size())));
    }
    result.summarize(
        forms.stream().map(form -> "bool_or(not (" + form.fits() + "))").toList(),
        misfits -> {
          for (int index = 0; index < forms.size(); index++) {
            if (misfits.flag(index)) {
              Column column = result.columns().get(index);
              notes.accept(
                  "Column '%s' is written as text, because Excel cannot hold %s."
                      .formatted(column.name(), forms.get(index).limit()));
              forms.set(index, CellForm.text(column, HeldResult.value(index)));
            }
          }
        });
    return forms;
  }

  private static String name(String table) {
    String plain = table.replaceAll("[^\\p{L}\\p{N} ._-]", "_");
    return plain.substring(0, Math.min(plain.length(), LONGEST_NAME));
  }

  private static RuntimeException tooMany(int most, String what) {
    return Problem.of(
            ErrorCode.LIMIT_EXCEEDED,
            "An Excel sheet holds %,d %s, and there are more.",
            most,
            what)
        .withHint("Export fewer with a query, or write CSV or Parquet.")
        .toException();
  }
}
