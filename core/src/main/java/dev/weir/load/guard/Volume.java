package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.Odds.Reading;
import dev.weir.load.guard.Timeline.Stretch;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;

/** Finds a collapse or a surge in the number of rows. */
final class Volume {
  private static final double WOBBLE = 0.06;
  private static final double NOTABLE = Math.log(1.3);
  private static final double COLLAPSE = Math.log(0.58);
  private static final double SURGE = Math.log(2.4);
  private static final int FEWEST_ROWS = 15;
  private static final int RECENT = 5;

  private Volume() {}

  /** Judges the rows per period. Rows for periods that were delivered before do not count. */
  static Optional<Alarm> perPeriod(Batch batch, Timeline timeline, Flow flow) {
    Stretch now = timeline.place(batch);
    NavigableMap<Long, Long> fresh = now.fresh();
    if (fresh.isEmpty()) {
      return Optional.empty();
    }
    boolean shared = timeline.sharesPeriods();
    List<Reading> earlier = new ArrayList<>();
    double squares = 0;
    long freedom = 0;
    for (Stretch stretch : timeline.stretches()) {
      NavigableMap<Long, Long> periods = shared ? stretch.all() : stretch.fresh();
      double weight = periods.isEmpty() ? 0 : weight(periods, timeline);
      if (weight > 0 && !stretch.batch().excused().contains(Guard.VOLUME.key())) {
        double rows = Timeline.total(periods) * stretch.batch().distinctShare();
        earlier.add(new Reading(Math.log(rows / weight), 1 / Math.sqrt(rows)));
        squares += scatter(periods, Timeline.total(periods) / weight, timeline);
        freedom += Timeline.span(periods) - 1;
      }
    }
    double weight = weight(fresh, timeline);
    if (earlier.size() < History.FEWEST || weight == 0) {
      return Optional.empty();
    }
    double dispersion = freedom < 10 ? 1 : squares / freedom;
    earlier.replaceAll(each -> new Reading(each.value(), each.noise() * Math.sqrt(dispersion)));
    double rows =
        fresh.entrySet().stream()
                .filter(period -> Double.isFinite(timeline.weight(period.getKey())))
                .mapToLong(Map.Entry::getValue)
                .sum()
            * batch.distinctShare();
    boolean clocked = batch.hours().keySet().stream().anyMatch(hour -> hour % 24 != 0);
    boolean open = flow == Flow.STREAM || (clocked && Timeline.span(fresh) != timeline.usualSpan());
    if (open && Math.log(rows / weight) < usual(earlier)) {
      // The last period may have only begun.
      weight =
          Math.max(
              weight - timeline.weight(fresh.lastKey(), fresh.lastKey()),
              rows / Math.exp(usual(earlier)));
    }
    double expected = weight * Math.exp(usual(earlier));
    boolean holiday = timeline.keepsOfficeDays() && fresh.size() == 1 && rows < expected;
    // Where events are reported late, a delivery of full size has few rows for its newest periods.
    boolean lags = rows < expected && batch.rows() * batch.distinctShare() >= expected;
    String where = " for " + timeline.grain().label(fresh.firstKey(), fresh.lastKey());
    return judge(rows, weight, dispersion, earlier, where, Alarm.holdIf(!holiday && !lags));
  }

  /** Judges the rows of the delivery as a whole, for want of a time. */
  static Optional<Alarm> perDelivery(Batch batch, History history, Finding.Severity strongest) {
    List<Reading> earlier =
        history.teaching(Guard.VOLUME).stream()
            .map(each -> Math.max(0.5, each.rows() * each.distinctShare()))
            .map(rows -> new Reading(Math.log(rows), 1 / Math.sqrt(rows)))
            .toList();
    return earlier.size() < History.FEWEST
        ? Optional.empty()
        : judge(batch.rows() * batch.distinctShare(), 1, 1, earlier, "", strongest);
  }

  private static Optional<Alarm> judge(
      double rows,
      double weight,
      double dispersion,
      List<Reading> earlier,
      String where,
      Finding.Severity strongest) {
    double expected = Math.exp(usual(earlier)) * weight;
    double counted = Math.max(rows, 0.5);
    double rate = Math.log(counted / weight);
    if (Math.max(rows, expected) < FEWEST_ROWS || Math.abs(Odds.beyond(rate, earlier)) < NOTABLE) {
      return Optional.empty();
    }
    double change = Math.log(counted / expected);
    Reading now = new Reading(rate, Math.sqrt(dispersion / Math.sqrt(counted * expected)));
    return Optional.of(
        new Alarm(
            Guard.VOLUME,
            List.of(),
            Odds.of(now, earlier, WOBBLE),
            change <= COLLAPSE || change >= SURGE ? strongest : Finding.Severity.WARN,
            "has %d rows%s, where about %s were expected."
                .formatted(Math.round(rows), where, Alarm.figure(Math.rint(expected))),
            null));
  }

  private static double usual(List<Reading> earlier) {
    return Odds.median(
        earlier.stream().skip(Math.max(0, earlier.size() - RECENT)).mapToDouble(Reading::value));
  }

  /** A long gap is another guard's business, and would dilute the rate. */
  private static double weight(NavigableMap<Long, Long> periods, Timeline timeline) {
    double rate = (double) Timeline.total(timeline.rows()) / Timeline.span(timeline.rows());
    double weight = timeline.weight(periods.firstKey(), periods.lastKey());
    for (long period : periods.tailMap(periods.firstKey(), false).keySet()) {
      double gap =
          timeline.weight(Objects.requireNonNull(periods.lowerKey(period)) + 1, period - 1);
      weight -= gap * rate > 100 ? gap : 0;
    }
    return weight;
  }

  /** Pearson's statistic: about one for each period if rows come independently of each other. */
  private static double scatter(NavigableMap<Long, Long> periods, double rate, Timeline timeline) {
    return LongStream.rangeClosed(periods.firstKey(), periods.lastKey())
        .filter(period -> timeline.weight(period) > 0)
        .mapToDouble(
            period -> {
              double expected = rate * timeline.weight(period);
              return Odds.square(periods.getOrDefault(period, 0L) - expected) / expected;
            })
        .sum();
  }
}
