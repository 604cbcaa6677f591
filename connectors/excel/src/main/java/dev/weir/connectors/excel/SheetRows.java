package dev.weir.connectors.excel;

import dev.weir.load.read.Workbooks;
import dev.weir.load.read.Workbooks.Line;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** The rows of an open sheet that have a value of their own. */
record SheetRows(
    Archive archive, ReadableWorkbook workbook, Iterator<Row> rows, Cells cells, Merges merges)
    implements Workbooks.Cursor {
  @Override
  public @Nullable Line next() {
    return archive.reading(this::advance).orElse(null);
  }

  private Optional<Line> advance() {
    while (rows.hasNext()) {
      Row row = rows.next();
      List<Cells.Value> values = new ArrayList<>();
      long number = row.getRowNum();
      for (Cell cell : row) {
        values.add(cell == null ? Cells.Value.EMPTY : cells.read(cell));
        // A row need not state its number, and the library then counts from 0.
        number = cell == null ? number : cell.getAddress().getRow() + 1;
      }
      if (values.stream().anyMatch(value -> !value.isBlank())) {
        merges.fill(number, values);
        return Optional.of(line(number, values));
      }
    }
    return Optional.empty();
  }

  private static Line line(long number, List<Cells.Value> values) {
    int width = values.size();
    while (width > 0 && values.get(width - 1).equals(Cells.Value.EMPTY)) {
      width--;
    }
    return new Line(
        number,
        values.subList(0, width).stream().map(Cells.Value::text).toList(),
        values.stream().map(Cells.Value::fault).filter(it -> !it.isEmpty()).findFirst().orElse(""));
  }

  @Override
  public void close() {
    archive.reading(
        () -> {
          workbook.close();
          return this;
        });
  }
}
