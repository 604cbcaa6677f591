package dev.weir.load.guard;

import dev.weir.base.Sql;
import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.load.guard.Odds.Reading;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Finds numbers in another unit: all of a column's, or a few. Sizes are logarithms throughout. */
record Scale(String column, ColumnSummary now, List<ColumnSummary> history) {
  private static final double WOBBLE = 0.05;
  private static final double NOTABLE = Math.log(1.35);
  private static final double DECISIVE = Math.log(1.55);
  private static final double FAR = Math.log(4);
  private static final double VERY_FAR = Math.log(40);
  private static final double CALENDAR = Math.log(366.5);
  private static final double DIGIT = Math.log(9.5);

  List<Alarm> find() {
    Numbers numbers = now.numbers();
    List<Numbers> earlier = earlier();
    if (numbers == null || earlier.size() < History.FEWEST) {
      return List.of();
    }
    boolean counts = counts();
    if (counts && now.kind() == ColumnSummary.Kind.WHOLE && largest(numbers) < CALENDAR) {
      return List.of();
    }
    List<Alarm> alarms = new ArrayList<>();
    shift(numbers, earlier, Numbers::mean, 1, counts).ifPresent(alarms::add);
    if (!counts) {
      shift(numbers, earlier, Numbers::high, 1.7, false).ifPresent(alarms::add);
      strays(numbers, earlier, 1).ifPresent(alarms::add);
      if (history.stream().allMatch(each -> each.share(Trait.NEGATIVE).count() == 0)) {
        strays(numbers, earlier, -1).ifPresent(alarms::add);
      }
    }
    return alarms;
  }

  /** Whether the column counts on from batch to batch, as ids, months and days do. */
  boolean counts() {
    List<Numbers> earlier = earlier();
    long rises =
        IntStream.range(1, earlier.size())
            .filter(index -> smallest(earlier.get(index)) >= largest(earlier.get(index - 1)))
            .count();
    boolean moves = earlier.stream().map(Numbers::mean).distinct().count() > 1;
    boolean single = earlier.stream().allMatch(each -> smallest(each) == largest(each));
    return (moves && rises >= 0.75 * (earlier.size() - 1))
        || (single && now.kind() == ColumnSummary.Kind.WHOLE);
  }

  /** How far a column's numbers are from this one's earlier ones. */
  double distance(ColumnSummary other) {
    Numbers numbers = other.numbers();
    return numbers == null || earlier().isEmpty()
        ? Double.POSITIVE_INFINITY
        : Math.abs(numbers.mean() - Odds.median(earlier().stream().mapToDouble(Numbers::mean)));
  }

  private List<Numbers> earlier() {
    return history.stream().map(ColumnSummary::numbers).filter(Objects::nonNull).toList();
  }

  /**
   * @param roughness the statistic's standard error, as a multiple of the mean's
   */
  private Optional<Alarm> shift(
      Numbers numbers,
      List<Numbers> earlier,
      ToDoubleFunction<Numbers> statistic,
      double roughness,
      boolean counts) {
    double deviation =
        Math.sqrt(
            earlier.stream().mapToDouble(each -> Odds.square(each.deviation()) * each.count()).sum()
                / earlier.stream().mapToDouble(Numbers::count).sum());
    Function<Numbers, Reading> read =
        each ->
            new Reading(
                statistic.applyAsDouble(each),
                roughness * deviation / Math.sqrt((double) each.count()));
    List<Reading> readings = earlier.stream().map(read).toList();
    Reading reading = read.apply(numbers);
    double beyond = Odds.beyond(reading.value(), readings);
    if (Math.abs(beyond) < (counts || numbers.count() < 5 ? VERY_FAR : NOTABLE)) {
      return Optional.empty();
    }
    double usual = Odds.median(readings.stream().mapToDouble(Reading::value));
    double change = reading.value() - usual;
    // A quantity that crosses zero, as a temperature does, shrinks by any factor on its way.
    boolean crosses = change < 0 && change > -VERY_FAR && now.share(Trait.NEGATIVE).count() > 0;
    // Single digits, such as versions and ratings, double by a step or two.
    boolean isTally = now.kind() == ColumnSummary.Kind.WHOLE && largest(numbers) < DIGIT;
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            Odds.of(reading, readings, WOBBLE),
            Alarm.holdIf(Math.abs(change) >= (isTally ? FAR : DECISIVE) && !crosses),
            "has '%s' about %s times %s than before: its %s values are near %s, where %s was expected. The unit may have changed."
                .formatted(
                    column,
                    size(Math.abs(change)),
                    change > 0 ? "larger" : "smaller",
                    roughness > 1 ? "high" : "typical",
                    size(reading.value()),
                    size(usual)),
            Sql.identifier(column) + " <> 0"));
  }

  /**
   * Takes the tail for a power law, which is as heavy as honest tails get, and asks how likely so
   * many values are to pass the old record by so much.
   *
   * @param side 1 for the large values, -1 for the small
   */
  private Optional<Alarm> strays(Numbers numbers, List<Numbers> earlier, int side) {
    double seen = earlier.stream().mapToDouble(each -> each.extremes().among()).sum();
    double record =
        earlier.stream().mapToDouble(each -> side * tail(each, side).get(0)).max().orElseThrow();
    double shoulder =
        Odds.median(earlier.stream().mapToDouble(each -> side > 0 ? each.high() : -each.low()));
    double decay = Math.max(0.2, (record - shoulder) / Math.log(Math.max(3, seen / 10)));
    double certainty = Math.max(2, Math.min(15, seen / 10));
    double chance = 1;
    int count = 0;
    double orderings = 1;
    List<Float> tail = tail(numbers, side);
    for (int rank = 1; rank <= tail.size() && side * tail.get(rank - 1) - record >= FAR; rank++) {
      double excess = side * tail.get(rank - 1) - record;
      double expected =
          numbers.extremes().among() / seen * Math.pow(1 + excess / decay / certainty, -certainty);
      orderings *= rank;
      // Large values come in company, so each further one counts for half.
      chance = Math.min(chance, Math.pow(expected, (rank + 1) / 2.0) / orderings);
      count = rank;
    }
    if (count == 0 || seen < 20) {
      return Optional.empty();
    }
    double farthest = side * tail.get(0) - record;
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            chance,
            Alarm.holdIf(farthest >= VERY_FAR || (count > 2 && side > 0)),
            "has %s far %s any before in '%s', as %s as %s. The %s so far was %s. The unit may differ in some rows."
                .formatted(
                    count == 1
                        ? "a value"
                        : count + (count == tail.size() ? " or more" : "") + " values",
                    side > 0 ? "above" : "below",
                    column,
                    side > 0 ? "large" : "small",
                    size(tail.get(0)),
                    side > 0 ? "largest" : "smallest",
                    size(side * record)),
            "%d * %s > %s".formatted(side, Survey.size(column), record + FAR - 1e-4)));
  }

  private static List<Float> tail(Numbers numbers, int side) {
    return side > 0 ? numbers.extremes().largest() : numbers.extremes().smallest();
  }

  private static float largest(Numbers numbers) {
    return tail(numbers, 1).get(0);
  }

  private static float smallest(Numbers numbers) {
    return tail(numbers, -1).get(0);
  }

  private static String size(double logarithm) {
    return Alarm.figure(Math.exp(logarithm));
  }
}
