package dev.weir.load.guard;

import java.util.List;

/** So many out of so many. */
record Share(long count, long of) {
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
    return Odds.of(reading(), earlier.stream().map(Share::reading).toList(), 0.015);
  }
}
