package dev.weir.load.guard;

import java.util.List;

/** So many out of so many. */
record Share(long count, long of) {
  private static final double WOBBLE = 0.015;

  double value() {
    return of == 0 ? 0 : (double) count / of;
  }

  /** On the arcsine scale, where the noise of a share depends on its base alone. */
  Odds.Reading reading() {
    return new Odds.Reading(
        Math.asin(Math.sqrt(value())), 0.5 / Math.sqrt((double) Math.max(1, of)));
  }

  static double highest(List<Share> shares) {
    return shares.stream().mapToDouble(Share::value).max().orElse(0);
  }

  /** The chance of a share this far from some earlier ones. */
  double chanceAfter(List<Share> earlier) {
    return new Forecast(earlier.stream().map(Share::reading).toList()).chance(reading(), WOBBLE);
  }

  /**
   * The chance of a rise to this share. What never came before is counted exactly, by the negative
   * binomial.
   *
   * @param credit how many cases the earlier batches are taken to have had if they had none: the
   *     fewer, the rarer the thing is in sound data
   */
  double chanceOfRise(List<Share> earlier, double credit) {
    if (highest(earlier) > 0) {
      return chanceAfter(earlier);
    }
    double part = (double) of / (of + earlier.stream().mapToLong(Share::of).sum());
    double chance = 1 / (1 - part);
    for (long seen = 0; seen < count && chance > Double.MIN_NORMAL; seen++) {
      chance *= part * (credit + seen) / (seen + 1);
    }
    return Math.min(chance, chanceAfter(earlier));
  }
}
