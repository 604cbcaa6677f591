package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.Batch.Order;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds two columns that have each other's values. */
record Swaps(Batch batch, History history) {
  private static final double SURE = 1e-8;

  /**
   * @param alarms of the other guards. Two columns that raised one are tried for each other.
   */
  List<Alarm> find(List<Alarm> alarms) {
    List<Alarm> swaps = new ArrayList<>();
    Map<String, Double> suspects = new HashMap<>();
    alarms.forEach(
        alarm -> alarm.columns().forEach(name -> suspects.merge(name, alarm.chance(), Math::min)));
    List<String> names = List.copyOf(batch.columns().keySet());
    Map<String, Set<String>> known = new HashMap<>();
    names.forEach(name -> known.put(name, entries(name, ColumnSummary::values)));
    for (int index = 0; index < names.size(); index++) {
      for (String second : names.subList(index + 1, names.size())) {
        String first = names.get(index);
        if (hasValuesOf(first, second, known) && hasValuesOf(second, first, known)) {
          swaps.add(alarm(first, second, SURE, "each has the values that the other used to have"));
        } else if (suspects.containsKey(first)
            && suspects.containsKey(second)
            && resembles(first, second)
            && resembles(second, first)) {
          double chance = Math.min(suspects.get(first), suspects.get(second));
          swaps.add(alarm(first, second, chance / 10, "each looks as the other used to"));
        }
      }
    }
    batch.orders().forEach(order -> reversed(order).ifPresent(swaps::add));
    return swaps;
  }

  private boolean hasValuesOf(String column, String other, Map<String, Set<String>> known) {
    ColumnSummary now = summary(column);
    if (now.kind() != Kind.TEXT) {
      return false;
    }
    Map<String, Long> foreign = new HashMap<>(now.values());
    foreign.keySet().retainAll(known.getOrDefault(other, Set.of()));
    foreign.keySet().removeAll(known.getOrDefault(column, Set.of()));
    return ColumnSummary.total(foreign) >= Math.max(4, now.filled() / 20)
        && earlier(column).size() >= History.FEWEST;
  }

  private boolean resembles(String column, String other) {
    ColumnSummary now = summary(column);
    if (now.kind().isNumber()) {
      return scale(other).distance(now) < scale(column).distance(now) / 4;
    }
    String shape = Values.commonest(now.shapes());
    return entries(other, ColumnSummary::shapes).contains(shape)
        && !entries(column, ColumnSummary::shapes).contains(shape);
  }

  /** A pair such as a start and an end, of which the wrong one is now the greater. */
  private Optional<Alarm> reversed(Order now) {
    boolean greater = now.greater() > now.less();
    Share share = towards(now, greater);
    List<Share> earlier =
        history.batches().stream()
            .filter(
                each ->
                    !each.excused()
                        .contains(
                            Alarm.check(Guard.SWAPPED_COLUMNS, List.of(now.first(), now.second()))))
            .flatMap(each -> each.orders().stream())
            .filter(each -> each.first().equals(now.first()) && each.second().equals(now.second()))
            .map(each -> towards(each, greater))
            .filter(each -> each.of() > 0)
            .toList();
    if (earlier.size() < History.FEWEST
        || share.value() < 0.9
        || share.count() < 5
        || Share.highest(earlier) > 0.2
        || !exchanged(now.first(), now.second())) {
      return Optional.empty();
    }
    return Optional.of(
        alarm(
            now.first(),
            now.second(),
            share.chanceAfter(earlier),
            "'%s' is the greater in %s of the rows, and it used to be the smaller"
                .formatted(greater ? now.first() : now.second(), Alarm.percent(share.value()))));
  }

  /** Numbers also change places when one of them alone moves, as a counter or a new unit does. */
  private boolean exchanged(String first, String second) {
    if (summary(first).kind() == Kind.TIME) {
      return true;
    }
    Scale one = scale(first);
    Scale other = scale(second);
    return !one.counts()
        && !other.counts()
        && one.distance(other.now()) + other.distance(one.now())
            <= one.distance(one.now()) + other.distance(other.now()) + 0.01;
  }

  private static Share towards(Order order, boolean greater) {
    return new Share(greater ? order.greater() : order.less(), order.greater() + order.less());
  }

  private Scale scale(String column) {
    return new Scale(column, summary(column), earlier(column));
  }

  private Set<String> entries(String column, Function<ColumnSummary, Map<String, Long>> part) {
    return earlier(column).stream()
        .flatMap(each -> part.apply(each).keySet().stream())
        .collect(Collectors.toSet());
  }

  private List<ColumnSummary> earlier(String column) {
    return history.of(Guard.SWAPPED_COLUMNS, column, summary(column));
  }

  private ColumnSummary summary(String column) {
    return batch.column(column).orElseThrow();
  }

  private static Alarm alarm(String first, String second, double chance, String evidence) {
    return new Alarm(
        Guard.SWAPPED_COLUMNS,
        List.of(first, second),
        chance,
        Finding.Severity.HOLD,
        "seems to have '%s' and '%s' swapped: %s.".formatted(first, second, evidence),
        "true");
  }
}
