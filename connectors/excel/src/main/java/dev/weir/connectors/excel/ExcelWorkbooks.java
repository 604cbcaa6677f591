package dev.weir.connectors.excel;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.read.ReadOptions;
import dev.weir.load.read.Workbooks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Opens the sheet of an .xlsx file that a load asks for. */
public final class ExcelWorkbooks implements Workbooks {
  @Override
  public Cursor open(Content content, ReadOptions options) {
    Archive archive = new Archive(content, options.cancellation());
    return archive.reading(
        () -> {
          ReadingOptions reading = new ReadingOptions(archive.check(), false);
          ReadableWorkbook workbook = new ReadableWorkbook(content.path().toFile(), reading);
          try {
            Sheet sheet = choose(workbook, content, options.sheet());
            Survey survey = archive.survey(sheet.getId());
            Cells cells = new Cells(survey, workbook.isDate1904(), options.text().decimal());
            Merges merges = new Merges(survey.merged());
            return new SheetRows(archive, workbook, sheet.openStream().iterator(), cells, merges);
          } catch (IOException | RuntimeException failure) {
            workbook.close();
            throw failure;
          }
        });
  }

  private static Sheet choose(ReadableWorkbook workbook, Content content, @Nullable String wanted)
      throws IOException {
    List<Sheet> all = workbook.getSheets().toList();
    List<Sheet> fitting =
        wanted == null
            ? likely(all)
            : all.stream()
                .filter(it -> it.getName().strip().equalsIgnoreCase(wanted.strip()))
                .toList();
    if (fitting.size() == 1 || (fitting.isEmpty() && wanted == null)) {
      return fitting.isEmpty() ? workbook.getFirstSheet() : fitting.get(0);
    }
    String names =
        (fitting.isEmpty() ? all : fitting)
            .stream().map(sheet -> "'" + sheet.getName() + "'").collect(Collectors.joining(", "));
    throw new BadFileException(
        ErrorCode.INVALID_DATA,
        Location.of(content.file().name()),
        fitting.isEmpty()
            ? "The workbook has no sheet '" + wanted + "', only " + names + "."
            : "It is unclear which sheet to load: " + names + ".",
        "Name one in 'from.sheet'. Each sheet needs a load of its own.");
  }

  /** The visible sheets that have a table, or else those that have anything, such as notes. */
  private static List<Sheet> likely(List<Sheet> all) throws IOException {
    List<Sheet> visible =
        all.stream().filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE).toList();
    if (visible.size() < 2) {
      return visible;
    }
    List<Sheet> tables = withRowOf(2, visible);
    return tables.isEmpty() ? withRowOf(1, visible) : tables;
  }

  private static List<Sheet> withRowOf(int values, List<Sheet> sheets) throws IOException {
    List<Sheet> found = new ArrayList<>();
    for (Sheet sheet : sheets) {
      try (Stream<Row> rows = sheet.openStream()) {
        if (rows.anyMatch(
            row ->
                row.stream().filter(it -> it != null && !it.getText().isBlank()).count()
                    >= values)) {
          found.add(sheet);
        }
      }
    }
    return found;
  }
}
