package dev.weir.load.guard;

import dev.weir.load.privacy.Identifiers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Takes a person's values out of what the guards remember of a table. */
public final class StoredHistory {
  private StoredHistory() {}

  /** Whether a stored history is a load's. A model's has only numbers of rows. */
  public static boolean isOfLoad(String stored) {
    return !stored.startsWith("{");
  }

  /**
   * A load's history as if some values had never come.
   *
   * @param own by column, the values to take out
   * @param eraser changes a text that has any other of them
   */
  public static String without(
      String stored, Map<String, Set<String>> own, UnaryOperator<String> eraser) {
    History history = History.unpack(stored);
    History erased =
        new History(
            history.timeColumn(),
            without(history.batches(), own, eraser),
            without(history.earlier(), own, eraser),
            history.approvals(),
            history.served());
    return erased.equals(history) ? stored : erased.text();
  }

  private static List<Batch> without(
      List<Batch> known, Map<String, Set<String>> own, UnaryOperator<String> eraser) {
    List<Batch> batches = new ArrayList<>();
    for (Batch batch : known) {
      Map<String, ColumnSummary> columns = new LinkedHashMap<>();
      batch
          .columns()
          .forEach(
              (name, column) ->
                  columns.put(name, without(column, own.getOrDefault(name, Set.of()), eraser)));
      batches.add(
          new Batch(
              eraser.apply(batch.name()),
              batch.rows(),
              batch.hours(),
              batch.content(),
              columns,
              batch.orders(),
              batch.excused(),
              batch.joined()));
    }
    return batches;
  }

  /** The sample shrinks with its values, so that a list which was complete stays so. */
  private static ColumnSummary without(
      ColumnSummary column, Set<String> own, UnaryOperator<String> eraser) {
    Map<String, Long> values = new LinkedHashMap<>(column.values());
    values
        .keySet()
        .removeIf(
            value ->
                own.stream()
                        .anyMatch(
                            each ->
                                each.equals(value)
                                    || (value.length() >= ColumnSummary.LONGEST_VALUE
                                        && each.startsWith(value)))
                    || !eraser.apply(value).equals(value));
    long rows = column.rows() - ColumnSummary.total(column.values()) + ColumnSummary.total(values);
    long filled = rows - column.share(Trait.NULL).count();
    Map<Trait, Long> traits = new LinkedHashMap<>(column.traits());
    traits.replaceAll((trait, count) -> trait == Trait.NULL ? count : Math.min(count, filled));
    ColumnSummary.Numbers numbers = column.numbers();
    return new ColumnSummary(
        column.kind(),
        rows,
        column.distinct(),
        traits,
        values,
        column.shapes(),
        numbers == null ? null : without(numbers, own),
        column.lengths());
  }

  private static ColumnSummary.Numbers without(ColumnSummary.Numbers numbers, Set<String> own) {
    Set<Float> sizes =
        own.stream()
            .flatMap(value -> Identifiers.number(value).stream())
            .map(number -> (float) Math.log(Math.abs(Double.parseDouble(number))))
            .collect(Collectors.toSet());
    // A neighbour takes an extreme's place, since the guards count on how many there are.
    UnaryOperator<List<Float>> others =
        extremes -> {
          float substitute =
              extremes.stream()
                  .filter(size -> !sizes.contains(size))
                  .findFirst()
                  .orElse((float) Math.rint(numbers.mean()));
          return extremes.stream().map(size -> sizes.contains(size) ? substitute : size).toList();
        };
    ColumnSummary.Extremes extremes = numbers.extremes();
    return new ColumnSummary.Numbers(
        numbers.count(),
        numbers.mean(),
        numbers.deviation(),
        numbers.low(),
        numbers.high(),
        new ColumnSummary.Extremes(
            extremes.among(),
            others.apply(extremes.largest()).stream().sorted(Comparator.reverseOrder()).toList(),
            others.apply(extremes.smallest()).stream().sorted().toList()));
  }
}
