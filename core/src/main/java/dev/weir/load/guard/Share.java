package dev.weir.load.guard;

import java.util.List;

/** So many out of so many. */
record Share(long count, long of) {
  private static final double WOBBLE = 0.015;

  /** A tiny batch has fewer rows than this, and under a tenth of the judged one's. */
  private static final int TINY = 20;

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
    return new Forecast(withoutTiny(earlier).stream().map(Share::reading).toList())
        .chance(reading(), WOBBLE);
  }

  /** A correction of one row with a null is all nulls, and must not excuse that in a full batch. */
  List<Share> withoutTiny(List<Share> earlier) {
    List<Share> telling =
        earlier.stream().filter(each -> each.of >= Math.min(TINY, of / 10)).toList();
    return telling.size() < History.FEWEST ? earlier : telling;
  }

  /**
   * The chance that none of so many rows has what some earlier batches had. Its share is taken to
   * vary from batch to batch by a beta distribution, twice as widely as it has so far, and around
   * the latest shares if those are lower.
   */
  static double chanceOfNone(long rows, List<Share> earlier) {
    double mean = earlier.stream().mapToDouble(Share::value).average().orElseThrow();
    double squares = earlier.stream().mapToDouble(each -> Odds.square(each.value() - mean)).sum();
    double sampling =
        earlier.stream().mapToDouble(each -> 1.0 / Math.max(1, each.of)).average().orElseThrow();
    double spread = squares / (earlier.size() - 1) / Math.max(1e-9, mean * (1 - mean));
    double correlation =
        Math.min(0.9, 2 * Math.max(0, spread - sampling) + spread / earlier.size() + 1e-3);
    double latest =
        earlier.stream()
            .skip(Math.max(0, earlier.size() - 3))
            .mapToDouble(Share::value)
            .average()
            .orElseThrow();
    double weight = 1 / correlation - 1;
    double without = weight * (1 - Math.min(mean, latest));
    double chance = 1;
    for (long row = 0; row < rows && chance > Double.MIN_NORMAL; row++) {
      chance *= (without + row) / (weight + row);
    }
    return chance;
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
