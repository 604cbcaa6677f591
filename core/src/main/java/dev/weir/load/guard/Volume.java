package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.base.Phrases;
import dev.weir.load.guard.Odds.Reading;
import dev.weir.load.guard.Timeline.Stretch;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Finds a collapse or a surge in the number of rows.
 *
 * @param keyed whether rows may be new versions of earlier ones
 */
record Volume(Batch batch, History history, Flow flow, boolean keyed) {
  private static final double WOBBLE = 0.06;
  private static final double NOTABLE = Math.log(1.25);
  private static final double COLLAPSE = 0.64;
  private static final double SHRUNK = 0.74;
  private static final double FULL = 0.9;
  private static final double SURGE = 2.4;
  private static final double SALE = 6;
  private static final int FEWEST_ROWS = 10;
  private static final int SUNDAY = 6;
  private static final int HALF_A_DAY = 12;

  /**
   * The rates of earlier batches.
   *
   * @param dispersion how much more the rows of a period vary than if each came by itself
   */
  private record Past(Forecast forecast, double last, double dispersion, double wobble) {
    static Optional<Past> of(List<Reading> rates, double dispersion, double wobble) {
      if (rates.size() < History.FEWEST) {
        return Optional.empty();
      }
      double noise = Math.sqrt(dispersion);
      Forecast forecast =
          new Forecast(
              rates.stream().map(each -> new Reading(each.value(), each.noise() * noise)).toList());
      return Optional.of(
          new Past(forecast, rates.get(rates.size() - 1).value(), dispersion, wobble));
    }

    double rate() {
      return Math.exp(forecast.expected());
    }
  }

  /** Which periods before a batch's first row count as its own. */
  enum Lead {
    /** Without them, a few rows would seem to need only a few periods. */
    EMPTY_PERIODS,
    /** They are another guard's finding. */
    NONE
  }

  /** Judges the rows per period. Rows for periods that were delivered before do not count. */
  Optional<Alarm> perPeriod(Timeline timeline, Lead lead) {
    NavigableMap<Long, Long> fresh = timeline.place(batch).fresh();
    if (timeline.isNovel(batch) && !fresh.isEmpty()) {
      return past(timeline).flatMap(past -> novel(fresh, timeline, past));
    }
    double weight = fresh.isEmpty() ? 0 : weight(fresh, timeline, lead);
    Past past = weight == 0 ? null : past(timeline).orElse(null);
    if (past == null) {
      return Optional.empty();
    }
    Rhythm rhythm = timeline.rhythm();
    long first = fresh.firstKey();
    long last = fresh.lastKey();
    double rows =
        fresh.entrySet().stream()
                .filter(period -> Double.isFinite(rhythm.weight(period.getKey())))
                .mapToLong(Map.Entry::getValue)
                .sum()
            * distinct(batch);
    boolean clocked = batch.hours().keySet().stream().anyMatch(hour -> hour % 24 != 0);
    boolean open = flow == Flow.STREAM || (clocked && Timeline.span(fresh) != timeline.usualSpan());
    if (open && rows < weight * past.rate()) {
      // The last period may have only begun.
      double newest = weight(fresh.tailMap(last, true), timeline, Lead.NONE);
      weight = Math.max(weight - newest, rows / past.rate());
    }
    double expected = weight * past.rate();
    boolean fixed = past.dispersion() == 0;
    // What comes in bursts or in a fixed number does so on a holiday too, or not at all.
    double onHolidays =
        timeline.isBursty()
                || (fixed && fresh.size() == Timeline.span(fresh) && !rhythm.keepsOfficeDays())
            ? 0
            : (rhythm.weight(first, last) - rhythm.least(first, last)) * past.rate();
    // Where events are reported late, a delivery of full size has few rows for its newest periods.
    if (rows < expected && batch.rows() * distinct(batch) >= expected * FULL) {
      return Optional.empty();
    }
    double least = expected - onHolidays;
    // The few rows that are left of a holiday may be any fewer.
    boolean collapsed =
        rows <= (fixed ? SHRUNK : COLLAPSE) * least && (onHolidays == 0 || least >= FEWEST_ROWS);
    // A table's rows are all read again when something has touched them all.
    boolean surged =
        rows >= expected * (!fixed && rhythm.isBusy(first, last) ? SALE : SURGE)
            && !(keyed && flow == Flow.STREAM);
    String where = " for " + timeline.grain().label(first, last);
    return judge(rows, weight, past, where, Alarm.holdIf(collapsed || surged));
  }

  /** A weekend or an hour that was never seen can only be judged roughly, by the usual period. */
  private Optional<Alarm> novel(NavigableMap<Long, Long> fresh, Timeline timeline, Past past) {
    Grain grain = timeline.grain();
    long first = fresh.firstKey();
    long periods = Timeline.span(fresh);
    double rows = Timeline.total(fresh) * distinct(batch);
    double times = rows / periods / past.rate();
    boolean isDays = grain.start(first + periods) - grain.start(first) > HALF_A_DAY;
    boolean neverRests =
        isDays
            && grain.weekday(first) == SUNDAY
            && timeline.rhythm().weight(first - periods, first - 1) > 0.85 * periods
            && !Holidays.isStill(grain.firstDay(first));
    boolean collapsed = batch.rows() <= past.rate() * periods * COLLAPSE / 4 && flow == Flow.FILES;
    if (times < 2 * SURGE && !(collapsed && (neverRests || !isDays))) {
      return Optional.empty();
    }
    // A shop opens and closes from one hour to the next.
    return judge(
        rows,
        (double) periods,
        past,
        " for " + grain.label(first, fresh.lastKey()),
        Alarm.holdIf(isDays));
  }

  /** Judges the rows of the delivery as a whole, for want of a time. */
  Optional<Alarm> perDelivery(Finding.Severity strongest) {
    if (history.batches().isEmpty()) {
      return Optional.empty();
    }
    List<Long> counts = history.teaching(Guard.VOLUME).stream().map(Batch::rows).toList();
    List<Reading> earlier =
        history.teaching(Guard.VOLUME).stream()
            .map(each -> reading(Math.max(0.5, each.rows() * distinct(each)), 1))
            .toList();
    double rows = batch.rows() * distinct(batch);
    double least = flow == Flow.SNAPSHOTS ? SHRUNK : COLLAPSE;
    return Past.of(earlier, flow == Flow.SNAPSHOTS || isFixed(counts) ? 0 : 1, WOBBLE)
        .flatMap(
            past ->
                judge(
                    rows,
                    1,
                    past,
                    "",
                    rows <= past.rate() * least || rows >= past.rate() * SURGE
                        ? strongest
                        : Finding.Severity.WARN));
  }

  private Optional<Past> past(Timeline timeline) {
    boolean shared = timeline.sharesPeriods();
    Rhythm rhythm = timeline.rhythm();
    List<Reading> rates = new ArrayList<>();
    double squares = 0;
    long freedom = 0;
    for (Stretch stretch : timeline.stretches()) {
      NavigableMap<Long, Long> periods = shared ? stretch.all() : stretch.fresh();
      if (flow == Flow.STREAM) {
        // A run may end anywhere, so the periods count as they were when they had ended.
        periods = new TreeMap<>(timeline.rows().headMap(timeline.last()));
        periods.keySet().retainAll(stretch.fresh().keySet());
      }
      double weight = periods.isEmpty() ? 0 : weight(periods, timeline, Lead.EMPTY_PERIODS);
      if (weight > 0
          && !stretch.batch().excused().contains(Guard.VOLUME.key())
          && (rates.size() < History.FEWEST || !isMostlyHolidays(periods, rhythm))) {
        rates.add(reading(Timeline.total(periods) * distinct(stretch.batch()), weight));
        squares += scatter(periods, Timeline.total(periods) / weight, timeline);
        freedom += (timeline.isBursty() ? periods.size() : Timeline.span(periods)) - 1;
      }
    }
    double dispersion =
        isFixed(timeline.rows().values()) ? 0 : freedom < 10 ? 1 : squares / freedom;
    return Past.of(rates, dispersion, WOBBLE + rhythm.roughness());
  }

  private static boolean isMostlyHolidays(NavigableMap<Long, Long> periods, Rhythm rhythm) {
    long first = periods.firstKey();
    long last = periods.lastKey();
    return rhythm.least(first, last) <= rhythm.weight(first, last) / 2;
  }

  private static Optional<Alarm> judge(
      double rows, double weight, Past past, String where, Finding.Severity strongest) {
    double expected = past.rate() * weight;
    double counted = Math.max(rows, 0.5);
    double rate = Math.log(counted / weight);
    Forecast forecast = past.forecast();
    if (Math.max(rows, expected) < FEWEST_ROWS
        || Math.abs(rate - past.last()) < NOTABLE / 2
        || Math.max(forecast.beyond(rate), forecast.surprise(rate)) < NOTABLE) {
      return Optional.empty();
    }
    Reading now = new Reading(rate, Math.sqrt(past.dispersion() / Math.sqrt(counted * expected)));
    return Optional.of(
        new Alarm(
            Guard.VOLUME,
            List.of(),
            forecast.chance(now, past.wobble()),
            strongest,
            "has %s%s, where about %s were expected."
                .formatted(
                    Phrases.count(Math.round(rows), "row"),
                    where,
                    Alarm.figure(Math.rint(expected))),
            null));
  }

  /**
   * Copies are another guard's business, unless the rows have so few values that they are usual.
   */
  private double distinct(Batch any) {
    Batch last = history.batches().get(history.batches().size() - 1);
    Batch first = history.batches().get(0);
    return Math.max(first.distinctShare(), last.distinctShare()) < 0.8 ? 1 : any.distinctShare();
  }

  private static Reading reading(double rows, double weight) {
    return new Reading(Math.log(rows / weight), 1 / Math.sqrt(rows));
  }

  /** Whether the same things report each time, so that their number has no noise. */
  private static boolean isFixed(Collection<Long> counts) {
    double usual = Odds.median(counts.stream().mapToDouble(Long::doubleValue));
    return counts.stream().filter(count -> count == usual).count() > counts.size() * 0.85;
  }

  /**
   * How much time some periods stand for. A long gap is another guard's business, and would dilute
   * the rate. Where rows come in bursts, an empty period says nothing.
   */
  private static double weight(NavigableMap<Long, Long> periods, Timeline timeline, Lead lead) {
    if (timeline.isBursty()) {
      return periods.size();
    }
    Rhythm rhythm = timeline.rhythm();
    double rate = timeline.rate();
    long before =
        Objects.requireNonNullElse(
            timeline.rows().lowerKey(periods.firstKey()), periods.firstKey() - 1);
    double empty = lead == Lead.NONE ? 0 : rhythm.least(before + 1, periods.firstKey() - 1);
    double weight =
        rhythm.weight(periods.firstKey(), periods.lastKey()) + (empty * rate > 100 ? 0 : empty);
    before = periods.firstKey();
    for (long period : periods.keySet()) {
      double gap = period - before > 1 ? rhythm.weight(before + 1, period - 1) : 0;
      weight -= gap * rate > 100 ? gap : 0;
      before = period;
    }
    return weight;
  }

  /** Pearson's statistic: about one for each period if rows come independently of each other. */
  private static double scatter(NavigableMap<Long, Long> periods, double rate, Timeline timeline) {
    if (timeline.isBursty()) {
      return periods.values().stream().mapToDouble(rows -> Odds.square(rows - rate) / rate).sum();
    }
    Rhythm rhythm = timeline.rhythm();
    return LongStream.rangeClosed(periods.firstKey(), periods.lastKey())
        .filter(period -> rhythm.weight(period) > 0)
        .mapToDouble(
            period -> {
              double expected = rate * rhythm.weight(period);
              return Odds.square(periods.getOrDefault(period, 0L) - expected) / expected;
            })
        .sum();
  }
}
