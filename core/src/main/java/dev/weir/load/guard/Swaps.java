package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.Batch.Order;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
    Map<String, Map<String, Long>> unknown = new HashMap<>();
    names.forEach(name -> known.put(name, entries(name, ColumnSummary::values)));
    names.forEach(name -> unknown.put(name, unknownValues(name, known)));
    for (int index = 0; index < names.size(); index++) {
      for (String second : names.subList(index + 1, names.size())) {
        String first = names.get(index);
        boolean trade =
            takes(
                    first,
                    unknown.getOrDefault(first, Map.of()),
                    known.getOrDefault(second, Set.of()))
                && takes(
                    second,
                    unknown.getOrDefault(second, Map.of()),
                    known.getOrDefault(first, Set.of()));
        if (trade
            && areApart(
                known.getOrDefault(first, Set.of()), known.getOrDefault(second, Set.of()))) {
          swaps.add(
              alarm(first, second, SURE, "each has the values that the other used to have", null));
        } else if (suspects.containsKey(first)
            && suspects.containsKey(second)
            && (trade
                || (resembles(first, second) && resembles(second, first))
                || haveMet(first, second))) {
          double chance = Math.min(suspects.get(first), suspects.get(second));
          swaps.add(alarm(first, second, chance / 4, "each looks as the other used to", null));
        }
      }
    }
    for (Order order : batch.orders()) {
      // One column alone also changes places with the other, in a new unit or with placeholders.
      if (hasMoved(order.first(), alarms) == hasMoved(order.second(), alarms)) {
        reversed(order).ifPresent(swaps::add);
      }
    }
    return swaps;
  }

  private boolean hasMoved(String column, List<Alarm> alarms) {
    ColumnSummary now = summary(column);
    // Nulls have no place in an order, and a swap takes them along.
    boolean hasPlaceholders = now.blanks() > now.share(Trait.NULL).count();
    return alarms.stream()
        .filter(alarm -> alarm.isSureOf(column))
        .anyMatch(
            alarm ->
                alarm.guard() == Guard.SCALE || (alarm.guard() == Guard.NULLS && hasPlaceholders));
  }

  private Map<String, Long> unknownValues(String column, Map<String, Set<String>> known) {
    if (summary(column).kind() != Kind.TEXT || earlier(column).size() < History.FEWEST) {
      return Map.of();
    }
    Map<String, Long> unknown = new HashMap<>(summary(column).values());
    unknown.keySet().removeAll(known.getOrDefault(column, Set.of()));
    return unknown;
  }

  /**
   * Whether many of a column's rows have new values that another column had. The more new values it
   * always brings, as a column of streets does, the more of them meet another's by chance.
   */
  private boolean takes(String column, Map<String, Long> unknown, Set<String> others) {
    long rows = 0;
    for (Map.Entry<String, Long> value : unknown.entrySet()) {
      rows += others.contains(value.getKey()) ? value.getValue() : 0;
    }
    return rows >= 3
        && rows
            >= summary(column).filled()
                * Math.max(0.05, (1 - ColumnSummary.listedShare(earlier(column))) / 2);
  }

  /** An origin and a destination draw on the same names, and so take each other's all the time. */
  private static boolean areApart(Set<String> one, Set<String> other) {
    return one.stream().filter(other::contains).count() * 5 <= Math.min(one.size(), other.size());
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

  /** Where only some rows are swapped, each column moves towards the other, and by as much. */
  private boolean haveMet(String first, String second) {
    Scale one = scale(first);
    Scale other = scale(second);
    double moved = one.offset(one.now());
    double answered = other.offset(other.now());
    double part = moved / (moved - other.offset(one.now()));
    return part >= 0.25 && part <= 1 && Math.abs(moved + answered) <= Math.abs(moved) * 0.25;
  }

  /** A pair such as a start and an end, of which the wrong one is now the greater. */
  private Optional<Alarm> reversed(Order now) {
    return reversed(now, Order::greater, now.first())
        .or(() -> reversed(now, Order::less, now.second()));
  }

  /**
   * @param rows counts those in which the column {@code greater} is the greater
   */
  private Optional<Alarm> reversed(Order now, ToLongFunction<Order> rows, String greater) {
    Share share = towards(now, rows);
    if (share.value() < 0.1 || share.count() < 4) {
      return Optional.empty();
    }
    List<Share> earlier =
        history.batches().stream()
            .filter(
                each ->
                    !each.excused()
                        .contains(
                            Alarm.check(Guard.SWAPPED_COLUMNS, List.of(now.first(), now.second()))))
            .flatMap(each -> each.orders().stream())
            .filter(each -> each.first().equals(now.first()) && each.second().equals(now.second()))
            .map(each -> towards(each, rows))
            .filter(each -> each.of() > 0)
            .toList();
    double highest = Share.highest(earlier);
    if (earlier.size() < History.FEWEST) {
      return Optional.empty();
    }
    boolean whole = share.value() >= 0.9 && highest <= 0.2 && exchanged(now.first(), now.second());
    boolean isPlain = whole || (highest == 0 && overlap(now.first(), now.second()));
    double usual = Odds.median(earlier.stream().mapToDouble(Share::value));
    // In so many of the rows a swap would bring the usual share to this one.
    double part = usual > 0.45 ? 0 : (share.value() - usual) / (1 - 2 * usual);
    if (!isPlain && !(share.value() > highest + 0.05 && haveTraded(now, part))) {
      return Optional.empty();
    }
    return Optional.of(
        alarm(
            now.first(),
            now.second(),
            share.chanceOfRise(earlier, 0.3) * (isPlain ? 1 : 10),
            "'%s' is the greater in %s of the rows, and it used to be the smaller%s"
                .formatted(
                    greater,
                    Alarm.percent(share.value()),
                    whole && !isConstant(now.first()) && !isConstant(now.second())
                        ? ""
                        : ". Or else one of the two is wrong there"),
            sql ->
                sql.name(now.first())
                    + (greater.equals(now.first()) ? " > " : " < ")
                    + sql.name(now.second())));
  }

  /** Whether two columns of numbers have each come a good part of the way to the other. */
  private boolean haveTraded(Order pair, double part) {
    if (summary(pair.first()).kind() == Kind.TIME || part < 0.35 || part > 1.5) {
      return false;
    }
    Scale one = scale(pair.first());
    Scale other = scale(pair.second());
    double moved = one.offset(one.now());
    double answered = other.offset(other.now());
    double due = Math.min(1, part) * (moved - other.offset(one.now()));
    return !one.counts()
        && !other.counts()
        && Math.abs(moved - due) + Math.abs(answered + due)
            < 0.6 * (Math.abs(moved) + Math.abs(answered));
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

  /** Two columns that kept their order though their ranges overlap are bound to it row by row. */
  private boolean overlap(String first, String second) {
    if (summary(first).kind() == Kind.TIME) {
      return true;
    }
    long overlapping = 0;
    for (Batch each : history.batches()) {
      Numbers one = each.column(first).map(ColumnSummary::numbers).orElse(null);
      Numbers other = each.column(second).map(ColumnSummary::numbers).orElse(null);
      if (one != null && other != null && one.high() > other.low() && other.high() > one.low()) {
        overlapping++;
      }
    }
    return overlapping * 2 > history.batches().size();
  }

  private boolean isConstant(String column) {
    return summary(column).distinct() == 1;
  }

  private static Share towards(Order order, ToLongFunction<Order> rows) {
    return new Share(rows.applyAsLong(order), order.greater() + order.less());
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
    return history.of(column, summary(column));
  }

  private ColumnSummary summary(String column) {
    return batch.column(column).orElseThrow();
  }

  private static Alarm alarm(
      String first,
      String second,
      double chance,
      String evidence,
      @Nullable Function<Measures, String> examples) {
    return new Alarm(
        Guard.SWAPPED_COLUMNS,
        List.of(first, second),
        chance,
        Finding.Severity.HOLD,
        "seems to have '%s' and '%s' swapped: %s.".formatted(first, second, evidence),
        examples);
  }
}
