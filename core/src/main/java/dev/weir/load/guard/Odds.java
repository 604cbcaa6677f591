package dev.weir.load.guard;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The arithmetic that the guards share. */
final class Odds {
  /** Below this dispersion the rows are no sample: the same members report each time. */
  static final double ROSTER = 0.2;

  private Odds() {}

  /** A statistic of one batch, with the standard error that the batch's size gives it. */
  record Reading(double value, double noise) {}

  /** The one-sided tail of Student's t, by its approximation through the normal one. */
  static double tail(double deviations, double freedom) {
    double score = Math.sqrt((freedom - 0.5) * Math.log1p(square(deviations) / freedom));
    // A bound on the normal tail that is exact at zero and in the limit.
    return Math.exp(-square(score) / 2)
        * Math.sqrt(2 / Math.PI)
        / (score + Math.sqrt(square(score) + 8 / Math.PI));
  }

  static double median(DoubleStream values) {
    return median(values.toArray());
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }

  static double square(double value) {
    return value * value;
  }
}
