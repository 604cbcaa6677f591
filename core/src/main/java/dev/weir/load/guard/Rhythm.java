package dev.weir.load.guard;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How a load's rows follow the week and the day. A weight is a multiple of the average period. */
final class Rhythm {
  /** The weight from which a period is expected to have rows. */
  static final double DUE = 0.3;

  private static final int WORKDAYS = 5;
  private static final int MOST_PERIODS = 4000;

  private final Grain grain;
  private final NavigableMap<Long, Long> rows;
  private final double[] byHour;
  private final double[] byWeekday;

  /**
   * @param rows by period
   */
  Rhythm(Grain grain, NavigableMap<Long, Long> rows) {
    this.grain = grain;
    this.rows = rows;
    byHour =
        grain == Grain.HOUR
            ? weights(24, hour -> Math.floorMod(hour, 24), hour -> 1, 1)
            : new double[] {1};
    byWeekday = hasDays() ? weekdays() : new double[] {1};
  }

  /** NaN for an hour or a day of the weekend that was never seen. */
  double weight(long period) {
    return byWeekday[hasDays() ? grain.weekday(period) : 0] * ofHour(period);
  }

  /** The weights of the periods from one to another, both included, as far as they are known. */
  double weight(long first, long last) {
    return sum(first, last, this::weight);
  }

  /** The same, if every holiday among them is kept. */
  double least(long first, long last) {
    return sum(first, last, this::least);
  }

  /** A source that slows down at weekends does so on holidays too. */
  double least(long period) {
    if (!hasDays()) {
      return 1;
    }
    LocalDate day = grain.firstDay(period);
    if (Holidays.isStill(day)) {
      return 0;
    }
    return Holidays.isFree(day) ? quietest() * ofHour(period) : weight(period);
  }

  /** Whether some days of the week have hardly any rows. */
  boolean keepsOfficeDays() {
    return quietest() < 0.2;
  }

  /** Whether the periods are few, and one of them is a day of sales. */
  boolean isBusy(long first, long last) {
    return hasDays()
        && grain.start(last) - grain.start(first) < 4 * 24
        && LongStream.rangeClosed(first, last).mapToObj(grain::firstDay).anyMatch(Holidays::isBusy);
  }

  /** The relative error of the weights of hours, which a few days tell only roughly. */
  double roughness() {
    return grain == Grain.HOUR && Timeline.span(rows) > 24 ? 6.0 / Timeline.span(rows) : 0;
  }

  private double quietest() {
    return Arrays.stream(byWeekday).map(each -> Double.isNaN(each) ? 0 : each).min().orElseThrow();
  }

  private boolean hasDays() {
    return grain.compareTo(Grain.DAY) >= 0;
  }

  private double ofHour(long period) {
    return byHour[Math.floorMod(period, byHour.length)];
  }

  private static double sum(long first, long last, LongToDoubleFunction weight) {
    return last - first > MOST_PERIODS
        ? (double) (last - first)
        : LongStream.rangeClosed(first, last).mapToDouble(weight).filter(Double::isFinite).sum();
  }

  /** Until four weeks tell them apart, the working days count as alike, unless one is closed. */
  private double[] weekdays() {
    double[] weights = weights(7, grain::weekday, this::ofHour, grain == Grain.HOUR ? 12 : 1);
    double[] known = Arrays.stream(weights, 0, WORKDAYS).filter(Double::isFinite).toArray();
    double usual = known.length == 0 ? 1 : Odds.median(known);
    if (grain.start(rows.lastKey()) - grain.start(rows.firstKey()) < 27 * 24) {
      for (int day = 0; day < WORKDAYS; day++) {
        weights[day] = weights[day] < usual / 4 ? weights[day] : usual;
      }
    }
    return weights;
  }

  /**
   * @param least the exposure that a phase needs to have a weight
   */
  private double[] weights(
      int length, LongToIntFunction phase, LongToDoubleFunction exposure, double least) {
    double[] sums = new double[length];
    double[] exposures = new double[length];
    for (long period = rows.firstKey(); period <= rows.lastKey(); period++) {
      int index = phase.applyAsInt(period);
      sums[index] += rows.getOrDefault(period, 0L);
      exposures[index] += exposure.applyAsDouble(period);
    }
    double mean = Timeline.rate(rows);
    return IntStream.range(0, length)
        .mapToDouble(
            each -> exposures[each] < least ? Double.NaN : sums[each] / exposures[each] / mean)
        .toArray();
  }
}
