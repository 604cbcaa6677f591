package dev.weir.connectors.excel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/**
 * Gives each row the values of the merged cells that reach down into it. A value stays in its first
 * column, however many it spans.
 */
final class Merges {
  private final Queue<CellRangeAddress> waiting =
      new PriorityQueue<>(Comparator.comparingInt(CellRangeAddress::getFirstRow));
  private final List<Open> open = new ArrayList<>();

  private record Open(int column, long lastRow, Cells.Value value) {}

  Merges(List<CellRangeAddress> ranges) {
    waiting.addAll(ranges);
  }

  /** Takes the rows from the top, by their numbers from 1. */
  void fill(long number, List<Cells.Value> values) {
    open.removeIf(merge -> merge.lastRow() < number);
    for (Open merge : open) {
      values.addAll(
          Collections.nCopies(Math.max(0, merge.column() + 1 - values.size()), Cells.Value.EMPTY));
      if (values.get(merge.column()).isBlank()) {
        values.set(merge.column(), merge.value());
      }
    }
    while (!waiting.isEmpty() && waiting.element().getFirstRow() < number) {
      CellRangeAddress range = waiting.remove();
      int column = range.getFirstColumn();
      if (range.getFirstRow() + 1L == number && column < values.size()) {
        open.add(new Open(column, range.getLastRow() + 1L, values.get(column)));
      }
    }
  }
}
