package dev.weir.load.guard;

import dev.weir.load.guard.Odds.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * What the earlier readings of a statistic lead one to expect of the next. A steady level, a
 * wandering one, a trend and a season each have a say, by how well they foretold those readings.
 */
final class Forecast {
  /** The batches in a year of quarters, a working week, a week, a year and a day of hours. */
  private static final List<Integer> SEASONS = List.of(4, 5, 7, 12, 24);

  private static final int FEWEST_ERRORS = 4;
  private static final double MEMORY = 0.6;

  /** Real series have heavier tails than any length of history would suggest. */
  private static final int MOST_FREEDOM = 10;

  /** So many robust deviations from the median make a reading an outlier. */
  private static final double OUTLIER = 3.5;

  /** Fewer readings lie close together by luck. */
  private static final int FEWEST_FOR_OUTLIERS = 12;

  private final double[] values;
  private final double sampling;
  private final List<Way> ways = new ArrayList<>();
  private final Way best;

  /**
   * One way to foretell.
   *
   * @param variance of its errors
   * @param worst the largest of them
   * @param echo how often it has the noise of a reading in each error
   */
  private record Way(double expected, double variance, double worst, int errors, double echo) {
    /** Of several seasons, one fits by luck. */
    Way doubted() {
      return new Way(expected, variance * 1.4, worst, errors, echo);
    }

    static Way of(double expected, double[] errors, double echo, double penalty) {
      double squares = 0;
      double worst = 0;
      for (double error : errors) {
        squares += error * error;
        worst = Math.max(worst, Math.abs(error));
      }
      // One approved accident must not blind the guard to all smaller ones.
      double others = (squares - worst * worst) / Math.max(1, errors.length - 1);
      double variance =
          errors.length >= 2 * FEWEST_ERRORS && worst * worst > 64 * others
              ? 2 * others
              : squares / errors.length;
      return new Way(expected, variance * penalty + 1e-9, worst, errors.length, echo);
    }
  }

  /**
   * @param earlier oldest first, and at least three
   */
  Forecast(List<Reading> earlier) {
    this(
        earlier.stream().mapToDouble(Reading::value).toArray(),
        earlier.stream().mapToDouble(each -> Odds.square(each.noise())).sum() / earlier.size());
  }

  private Forecast(double[] values, double sampling) {
    this.values = values;
    this.sampling = sampling;
    int count = values.length;
    ways.add(around(values, 0, 1));
    ways.add(wandering());
    ways.add(around(changes(1), values[count - 1], 2));
    for (int season : SEASONS) {
      if (count >= season + FEWEST_ERRORS) {
        ways.add(around(changes(season), values[count - season], 2).doubted());
      }
    }
    best = Collections.min(ways, Comparator.comparingDouble(Way::variance));
  }

  double expected() {
    return ways.stream().mapToDouble(way -> weight(way) * way.expected).sum()
        / ways.stream().mapToDouble(this::weight).sum();
  }

  /**
   * The errors as a multiple of what sampling alone would cause. It is far below one if the same
   * things report in every batch.
   */
  double dispersion() {
    return sampling == 0 ? 1 : best.variance / best.echo / sampling;
  }

  /** How far a value lies outside all earlier ones. */
  double beyond(double value) {
    double highest = Arrays.stream(values).max().orElseThrow();
    double lowest = Arrays.stream(values).min().orElseThrow();
    return Math.max(0, Math.max(value - highest, lowest - value));
  }

  /** By how much a value misses the forecast more than any earlier one did, unless it is usual. */
  double surprise(double value) {
    double usual =
        Odds.median(
            Arrays.copyOfRange(values, Math.max(0, values.length - History.FEWEST), values.length));
    // That median is of the third batch from the end, and a trend has gone on since.
    usual += 3 * Odds.median(changes(1));
    return Math.min(Math.abs(value - usual), Math.abs(value - best.expected) - best.worst);
  }

  /**
   * The one-sided chance of a reading. Earlier outliers count only for their own side: a few quiet
   * months make no surge more likely.
   *
   * @param wobble the standard deviation that even the steadiest series is granted
   */
  double chance(Reading now, double wobble) {
    double side = Math.signum(now.value() - expected());
    double middle = Odds.median(values);
    double[] distances = values.clone();
    Arrays.setAll(distances, index -> Math.abs(values[index] - middle));
    double deviation = Math.max(1.48 * Odds.median(distances), Math.sqrt(sampling) + wobble);
    double[] tamed = values.clone();
    Arrays.setAll(
        tamed,
        index ->
            side * (middle - values[index]) > OUTLIER * deviation
                ? middle - side * deviation
                : values[index]);
    double chance = tail(now, wobble);
    if (values.length < FEWEST_FOR_OUTLIERS || Arrays.equals(tamed, values)) {
      return chance;
    }
    // A second look is a second chance to be wrong, and it was fitted to these readings.
    Forecast without = new Forecast(tamed, sampling);
    return side * (now.value() - without.expected()) > 0
        ? Math.min(chance, 3 * without.tail(now, wobble))
        : chance;
  }

  /** The variance of its errors, by the best way. */
  double variance() {
    return best.variance;
  }

  private double tail(Reading now, double wobble) {
    double chance = 0;
    double weights = 0;
    for (Way way : ways) {
      double weight = weight(way);
      double estimated = Math.max(way.variance / way.errors, way.variance - sampling * way.echo);
      double total =
          estimated + Odds.square(now.noise()) + (way.echo - 1) * sampling + Odds.square(wobble);
      // The more of the variance is known beforehand, the lighter the tail.
      double freedom =
          Math.min(60, Math.min(MOST_FREEDOM, way.errors + 1) * Odds.square(total / estimated));
      chance += weight * Odds.tail((now.value() - way.expected) / Math.sqrt(total), freedom);
      weights += weight;
    }
    return chance / weights;
  }

  private double weight(Way way) {
    return Math.pow(best.variance / way.variance, Math.min(best.errors, MOST_FREEDOM) / 2.0);
  }

  private static Way around(double[] series, double base, double echo) {
    double middle = Odds.median(series);
    double[] errors = new double[series.length];
    for (int index = 0; index < errors.length; index++) {
      errors[index] = series[index] - middle;
    }
    // The middle was fitted to these very errors.
    return Way.of(base + middle, errors, echo, (errors.length + 1.0) / (errors.length - 1));
  }

  private Way wandering() {
    double level = values[0];
    double[] errors = new double[values.length - 1];
    for (int index = 0; index < errors.length; index++) {
      errors[index] = values[index + 1] - level;
      level += (1 - MEMORY) * errors[index];
    }
    return Way.of(level, errors, 2 / (1 + MEMORY), 1);
  }

  private double[] changes(int lag) {
    double[] changes = new double[values.length - lag];
    for (int index = 0; index < changes.length; index++) {
      changes[index] = values[index + lag] - values[index];
    }
    return changes;
  }
}
