package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Numbers;
import java.util.List;
import java.util.Objects;

/** Puts a column's history into its present unit, so that a return to an old one is a change. */
final class Units {
  /** The quiet of a weekend does not last so many batches. */
  private static final int LASTING = 3;

  private static final double LEAST = Math.log(6);

  /** A new unit is a step so many times as great as any other. */
  private static final int LONE = 8;

  private Units() {}

  /** The same batches, unless their sizes took one great step and have stayed there. */
  static List<ColumnSummary> levelled(List<ColumnSummary> history) {
    if (history.size() <= LASTING || history.stream().anyMatch(each -> each.numbers() == null)) {
      return history;
    }
    int at = 1;
    for (int index = 2; index < history.size(); index++) {
      at = Math.abs(step(history, index)) > Math.abs(step(history, at)) ? index : at;
    }
    float step = step(history, at);
    if (Math.abs(step) < LEAST || history.size() - at < LASTING) {
      return history;
    }
    ColumnSummary[] levelled = history.toArray(ColumnSummary[]::new);
    for (int index = 1; index < levelled.length; index++) {
      if (index != at && Math.abs(step(history, index)) * LONE > Math.abs(step)) {
        return history;
      }
      if (index <= at) {
        levelled[index - 1] = levelled[index - 1].with(numbers(history, index - 1).plus(step));
      }
    }
    return List.of(levelled);
  }

  private static float step(List<ColumnSummary> history, int index) {
    return numbers(history, index).mean() - numbers(history, index - 1).mean();
  }

  private static Numbers numbers(List<ColumnSummary> history, int index) {
    return Objects.requireNonNull(history.get(index).numbers());
  }
}
