package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds numbers in another unit: all of a column's, or a few. Sizes are logarithms throughout. */
record Scale(String column, ColumnSummary now, List<ColumnSummary> history) {
  private static final double WOBBLE = 0.05;

  /** How far the mean strays as the mix of rows changes, as a part of their deviation. */
  private static final double MIXTURE = 0.07;

  /** What a thousandfold in one row of 80 adds to the variance. */
  private static final double WIDER = 0.6;

  /** The part of a change by which an end may lag behind the mean. */
  private static final double LAG = 0.6;

  private static final double NOTABLE = Math.log(1.35);
  private static final double DECISIVE = Math.log(1.55);
  private static final double FAR = Math.log(4);
  private static final double SIXFOLD = Math.log(6);
  private static final double VERY_FAR = Math.log(40);
  private static final double CALENDAR = Math.log(366.5);

  /** Nobody counts so far. */
  private static final double CODE = Math.log(1e15);

  private static final int CODE_DIGITS = 7;
  private static final double DIGIT = Math.log(9.5);

  /** Numbers with such names have no unit. */
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i:(.*[_ .-])?(id|key|code|zip|zipcode|no|nr|phone))|.*[a-z]I[dD]|[A-Z]{4,}(?<!PA)ID\\d*");

  private static final Pattern JOINED_ID = Pattern.compile("[a-z]{3,}(?<!pa|b)id");

  /**
   * @param peers those of the earlier batches that are of this one's kind
   */
  List<Alarm> find(Extent extent, List<ColumnSummary> peers) {
    Numbers numbers = now.numbers();
    List<Numbers> earlier = earlier();
    if (numbers == null || earlier.size() < History.FEWEST) {
      return List.of();
    }
    boolean counts = counts() || goesOn();
    if (counts && now.kind() == ColumnSummary.Kind.WHOLE && largest(numbers) < CALENDAR) {
      return List.of();
    }
    List<Alarm> alarms = new ArrayList<>();
    Scale alike = new Scale(column, now, peers);
    Scale among = alike.earlier().size() < History.FEWEST ? this : alike;
    boolean steps = counts && now.kind() == ColumnSummary.Kind.WHOLE && !mostlyStands();
    among
        .shift(Place.TYPICAL, steps || numbers.count() < 3 ? VERY_FAR : NOTABLE, extent)
        .ifPresent(alarms::add);
    if (!steps) {
      Strays strays = new Strays(column, numbers.extremes(), earlier, isCode());
      strays.find(1).ifPresent(alarms::add);
      among.shift(Place.HIGH, FAR, extent).ifPresent(alarms::add);
      among.widening().ifPresent(alarms::add);
      new Signs(column, now, among.history, extent != Extent.PART && !isCode())
          .find()
          .ifPresent(alarms::add);
      if (extent == Extent.WHOLE && now.distinct() > ColumnSummary.MOST_VALUES && !counts) {
        strays.beyondBounds(numbers).ifPresent(alarms::add);
      }
      // A quantity with both signs comes as near to zero as it likes.
      if (Stream.concat(history.stream(), Stream.of(now))
          .allMatch(each -> each.share(Trait.NEGATIVE).count() == 0)) {
        strays.find(-1).ifPresent(alarms::add);
        among.shift(Place.LOW, SIXFOLD, extent).ifPresent(alarms::add);
      }
    }
    return alarms;
  }

  static boolean isLabel(String column) {
    return LABEL.matcher(column).matches();
  }

  /** Long whole numbers name things if the same few come in batch after batch. */
  boolean isCode() {
    if (isLabel(column) || now.kind() != ColumnSummary.Kind.WHOLE) {
      return isLabel(column);
    }
    // Such as objectid. A word such as 'bid' or 'paid' names amounts, which recur.
    if (JOINED_ID.matcher(column).matches()
        && history.stream().allMatch(each -> each.recurrences().count() == 0)) {
      return true;
    }
    Map<String, Long> batches =
        history.stream()
            .flatMap(each -> each.values().keySet().stream())
            .filter(value -> value.length() >= CODE_DIGITS && !value.endsWith("00"))
            .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    return batches.values().stream().filter(count -> count >= 3).count() >= 3;
  }

  /** Whether the column counts on from batch to batch, as ids, months and days do. */
  boolean counts() {
    List<Numbers> earlier = earlier();
    long rises = steps((before, after) -> smallest(after) >= largest(before));
    long falls = steps((before, after) -> largest(after) <= smallest(before));
    boolean moves = earlier.stream().map(Numbers::mean).distinct().count() > 1;
    boolean single = earlier.stream().allMatch(each -> smallest(each) == largest(each));
    return (moves && Math.max(rises, falls) >= 0.75 * (earlier.size() - 1))
        || (single && now.kind() == ColumnSummary.Kind.WHOLE);
  }

  /** A fixed fee or rate is one number for long, and does not leap as a counter may. */
  private boolean mostlyStands() {
    return steps((before, after) -> after.mean() != before.mean()) * 2 < earlier().size() - 1;
  }

  /** How many of the steps from one earlier batch to the next are of a kind. */
  private long steps(BiPredicate<Numbers, Numbers> kind) {
    List<Numbers> earlier = earlier();
    return IntStream.range(1, earlier.size())
        .filter(index -> kind.test(earlier.get(index - 1), earlier.get(index)))
        .count();
  }

  /** Whether these are ids that begin where the earlier ones end, however those were ordered. */
  private boolean goesOn() {
    double gap =
        smallest(Objects.requireNonNull(now.numbers()))
            - earlier().stream().mapToDouble(Scale::largest).max().orElseThrow();
    return isLabel(column) && gap >= 0 && gap < NOTABLE;
  }

  /** How far a column's numbers are from this one's earlier ones. */
  double distance(ColumnSummary other) {
    return Math.abs(offset(other));
  }

  /** The same with its sign. */
  double offset(ColumnSummary other) {
    Numbers numbers = other.numbers();
    return numbers == null || earlier().isEmpty()
        ? Double.POSITIVE_INFINITY
        : numbers.mean() - Odds.median(earlier().stream().mapToDouble(Numbers::mean));
  }

  private List<Numbers> earlier() {
    return history.stream().map(ColumnSummary::numbers).filter(Objects::nonNull).toList();
  }

  /** A place among a batch's numbers. */
  private enum Place {
    TYPICAL,
    HIGH,
    LOW;

    double of(Numbers numbers) {
      return switch (this) {
        case TYPICAL -> numbers.mean();
        case HIGH -> numbers.high();
        case LOW -> numbers.low();
      };
    }

    Averages.Of average(Numbers numbers) {
      return new Averages.Of(of(numbers), numbers.count());
    }
  }

  /**
   * @param margin by how much it must pass all that the history has seen
   */
  private Optional<Alarm> shift(Place place, double margin, Extent extent) {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    List<Numbers> earlier = earlier();
    double value = place.of(numbers);
    Numbers last = earlier.get(earlier.size() - 1);
    double step = value - place.of(last);
    if ((place == Place.TYPICAL ? Math.abs(step) : place == Place.HIGH ? step : -step) < margin
        || (place != Place.TYPICAL && Math.min(numbers.count(), last.count()) < 20)) {
      return Optional.empty();
    }
    Outlook outlook = outlook(place);
    Forecast forecast = outlook.averages().forecast();
    if (forecast.beyond(value) < margin
        && (extent != Extent.WHOLE || forecast.surprise(value) < margin)) {
      return Optional.empty();
    }
    double change = outlook.change();
    double chance = outlook.chance();
    if (place == Place.TYPICAL && numbers.count() >= 20) {
      // Small values that come and go sway the mean, and a new unit moves the large ones as far.
      Outlook high = outlook(Place.HIGH);
      if (Math.abs(high.change() - change) < Math.abs(change) / 3) {
        chance = Math.min(chance, 2 * high.chance());
      }
    }
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            chance,
            Alarm.holdIf(Math.abs(change) >= decisive(place, change, extent) && !isCode()),
            "has '%s' about %s times %s than before: its %s values are near %s, where %s was expected. The unit may %s."
                .formatted(
                    column,
                    size(Math.abs(change)),
                    change > 0 ? "larger" : "smaller",
                    place.name().toLowerCase(Locale.ROOT),
                    size(value),
                    size(forecast.expected()),
                    place == Place.TYPICAL ? "have changed" : "differ in some rows"),
            rows ->
                "%s %s %s"
                    .formatted(
                        rows.size(column),
                        change > 0 ? ">=" : "<=",
                        value - Math.signum(change) * 1e-4)));
  }

  private record Outlook(Averages averages, double chance) {
    double change() {
      return averages.change();
    }
  }

  private Outlook outlook(Place place) {
    List<Numbers> earlier = earlier();
    double deviation = Odds.median(earlier.stream().mapToDouble(Numbers::deviation));
    Averages averages =
        Averages.compare(
            place.average(Objects.requireNonNull(now.numbers())),
            earlier.stream().map(place::average).toList(),
            deviation * (place == Place.TYPICAL ? 1 : 1.7));
    // The longer the history, the more of that straying its own errors show.
    double mixture = MIXTURE * Math.sqrt((double) History.FEWEST / earlier.size());
    return new Outlook(averages, averages.chance(WOBBLE + mixture * deviation * averages.kept()));
  }

  /** In a long tail a few rows in another unit set no record, but they spread the sizes out. */
  private Optional<Alarm> widening() {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    List<Numbers> earlier = earlier();
    double widest = earlier.stream().mapToDouble(Numbers::deviation).max().orElseThrow();
    double record = earlier.stream().mapToDouble(Scale::largest).max().orElseThrow();
    double shoulder = Odds.median(earlier.stream().mapToDouble(Numbers::high));
    if (numbers.count() < 100
        || Odds.square(numbers.deviation()) < Odds.square(widest) + WIDER
        || largest(numbers) < Math.max(record - NOTABLE, shoulder + VERY_FAR)) {
      return Optional.empty();
    }
    Forecast forecast = new Forecast(earlier.stream().map(Numbers::width).toList());
    double foot = Odds.median(earlier.stream().mapToDouble(Numbers::low));
    boolean fell = numbers.mean() < Odds.median(earlier.stream().mapToDouble(Numbers::mean));
    double edge = fell ? Math.max(foot - VERY_FAR, smallest(numbers)) : shoulder + VERY_FAR;
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            forecast.chance(numbers.width(), WOBBLE),
            Alarm.holdIf(!isCode()),
            (fell
                    ? "has far more small values in '%s' than before, down to %s, where nine in ten used to be over %s. The unit may differ in some rows."
                    : "has far more large values in '%s' than before, up to %s, where nine in ten used to be under %s. The unit may differ in some rows.")
                .formatted(
                    column,
                    size(fell ? smallest(numbers) : largest(numbers)),
                    size(fell ? foot : shoulder)),
            rows -> rows.size(column) + (fell ? " <= " + (edge + 1e-4) : " >= " + (edge - 1e-4))));
  }

  /** The least change that has no innocent reading. */
  private double decisive(Place place, double change, Extent extent) {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    // A quantity that crosses zero, as a temperature does, shrinks by any factor on its way.
    if (change < 0 && now.share(Trait.NEGATIVE).count() > 0) {
      return VERY_FAR;
    }
    if (place != Place.TYPICAL
        && now.kind() == ColumnSummary.Kind.WHOLE
        && largest(numbers) > CODE) {
      return Double.POSITIVE_INFINITY;
    }
    if (extent == Extent.PART && staysInRange()) {
      return VERY_FAR;
    }
    // A new unit moves all values alike, while a change in the world leaves one end behind.
    if (place != Place.TYPICAL
        || !follows(Numbers::low, change)
        || !follows(Numbers::high, change)) {
      return SIXFOLD;
    }
    // Single digits, such as versions and ratings, double by a step or two.
    boolean isTally = now.kind() == ColumnSummary.Kind.WHOLE && largest(numbers) < DIGIT;
    // A part of the usual rows may be the large or the small ones, but stays among them.
    boolean isAmong =
        earlier().stream()
            .anyMatch(each -> numbers.low() <= largest(each) && numbers.high() >= smallest(each));
    return isTally || (extent != Extent.WHOLE && isAmong) ? FAR : DECISIVE;
  }

  /** A correction may be of the largest rows alone, or of the smallest. */
  private boolean staysInRange() {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    return earlier().stream().anyMatch(each -> largest(numbers) <= largest(each) + NOTABLE)
        && earlier().stream().anyMatch(each -> smallest(numbers) >= smallest(each) - NOTABLE);
  }

  /** Whether one end of the numbers has kept up with a change of their mean. */
  private boolean follows(ToDoubleFunction<Numbers> end, double change) {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    double usual =
        Odds.median(earlier().stream().mapToDouble(each -> end.applyAsDouble(each) - each.mean()));
    return (usual - (end.applyAsDouble(numbers) - numbers.mean())) / change <= LAG;
  }

  private static float largest(Numbers numbers) {
    return numbers.tail(1).get(0);
  }

  private static float smallest(Numbers numbers) {
    return numbers.tail(-1).get(0);
  }

  static String size(double logarithm) {
    return Alarm.figure(Math.exp(logarithm));
  }
}
