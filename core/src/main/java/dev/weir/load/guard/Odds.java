package dev.weir.load.guard;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How likely a clean batch is to lie so far from the earlier ones. */
final class Odds {
  private Odds() {}

  /** A statistic of one batch, with the standard error that the batch's size gives it. */
  record Reading(double value, double noise) {}

  /**
   * The one-sided chance of a reading, under whichever explains it better: a steady level, or a
   * drift from the last reading, as with growth and seasons.
   *
   * @param earlier oldest first, and at least two
   * @param wobble the standard deviation that even the steadiest series is granted
   */
  static double of(Reading now, List<Reading> earlier, double wobble) {
    double[] values = earlier.stream().mapToDouble(Reading::value).toArray();
    double[] steps =
        IntStream.range(1, values.length)
            .mapToDouble(index -> values[index] - values[index - 1])
            .toArray();
    double sampling = mean(earlier.stream().mapToDouble(each -> square(each.noise())).toArray());
    double own = square(now.noise()) + square(wobble);
    double level = tail(now.value(), values, sampling, own);
    if (variance(steps) >= variance(values)) {
      return level;
    }
    Reading last = earlier.get(earlier.size() - 1);
    return Math.max(
        level, tail(now.value() - last.value(), steps, 2 * sampling, own + square(last.noise())));
  }

  /** Student's t, with more degrees of freedom the more of the variance is known beforehand. */
  private static double tail(double value, double[] earlier, double sampling, double known) {
    double spread = variance(earlier);
    double estimated = Math.max(0, spread - sampling) + spread / earlier.length;
    double total = estimated + known;
    double freedom =
        Math.min(60, (earlier.length + 2) * square(total / Math.max(estimated, 1e-12)));
    double score =
        Math.sqrt((freedom - 0.5) * Math.log1p(square(value - mean(earlier)) / total / freedom));
    // A bound on the normal tail that is exact at zero and in the limit.
    return Math.exp(-square(score) / 2)
        * Math.sqrt(2 / Math.PI)
        / (score + Math.sqrt(square(score) + 8 / Math.PI));
  }

  /** How far a value lies above or, if negative, below all of some readings. */
  static double beyond(double value, List<Reading> earlier) {
    double highest = earlier.stream().mapToDouble(Reading::value).max().orElse(value);
    double lowest = earlier.stream().mapToDouble(Reading::value).min().orElse(value);
    return value > highest ? value - highest : Math.min(0, value - lowest);
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }

  static double square(double value) {
    return value * value;
  }

  private static double mean(double[] values) {
    return DoubleStream.of(values).average().orElse(0);
  }

  private static double variance(double[] values) {
    double mean = mean(values);
    return DoubleStream.of(values).map(value -> square(value - mean)).sum()
        / Math.max(1, values.length - 1);
  }
}
