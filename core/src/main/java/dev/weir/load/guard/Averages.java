package dev.weir.load.guard;

import dev.weir.load.guard.Odds.Reading;
import java.util.List;

/**
 * An average over a batch's rows, beside its forecast. Where the same things report each time, only
 * those that come or go add noise.
 *
 * @param kept the part of sampling's noise that the history shows
 */
record Averages(Forecast forecast, Reading now, double kept) {
  /** An average of so many values. */
  record Of(double value, long count) {
    private Reading reading(double spread) {
      return new Reading(value, spread / Math.sqrt((double) count));
    }
  }

  /**
   * @param spread the standard deviation of single values
   */
  static Averages compare(Of now, List<Of> earlier, double spread) {
    Forecast drawn = forecast(earlier, spread);
    if (drawn.dispersion() >= Odds.ROSTER) {
      return new Averages(drawn, now.reading(spread), 1);
    }
    double kept = Math.sqrt(drawn.dispersion());
    long before = earlier.get(earlier.size() - 1).count;
    double turnover = Math.min(1, Math.abs(1 - (double) now.count / before));
    return new Averages(
        forecast(earlier, spread * kept),
        now.reading(spread * Math.max(kept, Math.sqrt(turnover))),
        kept);
  }

  /** How far the batch is from the forecast. */
  double change() {
    return now.value() - forecast.expected();
  }

  /** See {@link Forecast#chance}. */
  double chance(double wobble) {
    return forecast.chance(now, wobble);
  }

  private static Forecast forecast(List<Of> earlier, double spread) {
    return new Forecast(earlier.stream().map(each -> each.reading(spread)).toList());
  }
}
