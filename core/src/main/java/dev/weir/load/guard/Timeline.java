package dev.weir.load.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The periods that a load's history covers, and its rows in each. */
final class Timeline {
  private static final int MOST_TICKS = 400;
  private static final int MOST_PERIODS = 4000;
  private static final int HOURS_KEPT = 72;

  /** Were so many rows a period to come one by one, hardly a period would be empty. */
  private static final long BURST = 4;

  /** So many rows do not all stay away by chance. */
  private static final long SURE_ROWS = 20;

  private final Grain grain;
  private final NavigableMap<Long, Long> rows = new TreeMap<>();
  private final List<Stretch> stretches = new ArrayList<>();
  private final Rhythm rhythm;
  private final boolean bursty;

  /**
   * A batch in time.
   *
   * @param fresh those of its periods that are later than all before it
   */
  record Stretch(Batch batch, NavigableMap<Long, Long> all, NavigableMap<Long, Long> fresh) {}

  private Timeline(List<Batch> dated, Grain grain, Flow flow) {
    this.grain = grain;
    for (Batch batch : dated) {
      Stretch stretch = place(batch);
      stretches.add(stretch);
      // A correction repeats rows, so only the first delivery of a period counts, and those that
      // go on where it ended.
      if (!rows.isEmpty() && (flow == Flow.STREAM || grain == Grain.HOUR)) {
        rows.merge(last(), stretch.all().getOrDefault(last(), 0L), Long::sum);
      }
      stretch.all().forEach(rows::putIfAbsent);
    }
    rows.headMap(last() - MOST_PERIODS).clear();
    rhythm = new Rhythm(grain, rows);
    double filled = rows.keySet().stream().mapToDouble(each -> rhythm.weight(each, each)).sum();
    bursty =
        filled < 0.75 * rhythm.weight(rows.firstKey(), last())
            && total(rows) >= BURST * rows.size();
  }

  /** Empty until enough batches have event times. */
  static Optional<Timeline> of(History history, Batch next, Flow flow) {
    List<Batch> all = history.batches().stream().filter(Batch::isDated).toList();
    if (all.size() < History.FEWEST) {
      return Optional.empty();
    }
    Era era = Era.of(all, next);
    List<Batch> dated =
        all.stream().map(batch -> batch.within(era)).filter(Batch::isDated).toList();
    List<Long> hours =
        dated.stream().flatMap(each -> body(each.hours()).keySet().stream()).toList();
    // A batch that reached far is kept by day, also the part of it that lies within the era.
    boolean hourly =
        all.stream()
                .filter(batch -> batch.within(era).isDated())
                .noneMatch(batch -> isLong(body(batch.hours())))
            && hours.stream().map(hour -> Math.floorMod(hour, 24)).distinct().count() > 2;
    Grain grain = hourly ? Grain.HOUR : Grain.ofDates(hours);
    if (!hourly && !next.hours().isEmpty()) {
      // A source that goes over to finer periods has no history in them yet.
      NavigableMap<Long, Long> coming = body(next.hours());
      if (grain.count(coming).size() < Grain.DAY.count(coming).size()) {
        return Optional.empty();
      }
    }
    return Optional.of(new Timeline(dated, grain, flow));
  }

  /** A batch's hours as the history keeps them: by day if they are many, and only the latest. */
  static NavigableMap<Long, Long> bounded(NavigableMap<Long, Long> hours) {
    if (hours.isEmpty()) {
      return hours;
    }
    NavigableMap<Long, Long> body = body(hours);
    NavigableMap<Long, Long> kept = new TreeMap<>();
    boolean many = isLong(body);
    body.forEach(
        (hour, count) ->
            kept.merge(many ? Grain.DAY.start(Grain.DAY.period(hour)) : hour, count, Long::sum));
    while (kept.size() > MOST_TICKS) {
      kept.pollFirstEntry();
    }
    return kept;
  }

  private static boolean isLong(NavigableMap<Long, Long> hours) {
    return hours.lastKey() - hours.firstKey() > HOURS_KEPT;
  }

  /** Leaves out the few stray times, such as 9999-12-31, that lie far from the others. */
  static NavigableMap<Long, Long> body(NavigableMap<Long, Long> hours) {
    Span most = Span.of(hours);
    long reach = Math.max(most.last() - most.first(), 48);
    return new TreeMap<>(hours.subMap(most.first() - reach, true, most.last() + reach, true));
  }

  static long total(Map<Long, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  static long span(NavigableMap<Long, Long> periods) {
    return periods.isEmpty() ? 0 : periods.lastKey() - periods.firstKey() + 1;
  }

  Stretch place(Batch batch) {
    NavigableMap<Long, Long> all =
        batch.hours().isEmpty() ? new TreeMap<>() : grain.count(body(batch.hours()));
    return new Stretch(batch, all, rows.isEmpty() ? all : all.tailMap(last(), false));
  }

  /** Whether all of a batch's new rows are of days of the week or hours that the history lacks. */
  boolean isNovel(Batch batch) {
    return place(batch).fresh().keySet().stream()
        .allMatch(period -> Double.isNaN(rhythm.weight(period)));
  }

  Grain grain() {
    return grain;
  }

  long last() {
    return rows.lastKey();
  }

  NavigableMap<Long, Long> rows() {
    return rows;
  }

  List<Stretch> stretches() {
    return stretches;
  }

  /** The rows of an average period, empty ones included. */
  double rate() {
    return rate(rows);
  }

  static double rate(NavigableMap<Long, Long> periods) {
    return (double) total(periods) / span(periods);
  }

  /** The same for the latest periods, as many as there are to a batch. */
  double latestRate() {
    return (double) total(rows.tailMap(last() - step(), false)) / step();
  }

  /** The periods that a batch usually adds. */
  double usualSpan() {
    return Odds.median(
        stretches.stream().mapToDouble(each -> span(each.fresh())).filter(span -> span > 0));
  }

  /** Whether each period tends to come in several deliveries. */
  boolean sharesPeriods() {
    return stretches.stream().filter(each -> each.fresh().isEmpty()).count() * 3
        >= stretches.size();
  }

  /** Whether many periods have no rows and the others have many, as with matches or surveys. */
  boolean isBursty() {
    return bursty;
  }

  /** Whether the time that the next delivery should cover is sure to have rows. */
  boolean isNextDue() {
    long step = step();
    boolean isFull =
        !bursty && stretches.stream().allMatch(each -> each.batch().rows() >= SURE_ROWS);
    return (isFull || (longestPause() < step && latestRate() * step >= SURE_ROWS))
        && rhythm.least(last() + 1, last() + step) >= step * 0.5;
  }

  /** The periods to a batch, empty ones included. */
  private long step() {
    return Math.max(1, span(rows) / stretches.size());
  }

  private long longestPause() {
    long longest = 0;
    long before = rows.firstKey();
    for (long period : rows.keySet()) {
      longest = Math.max(longest, period - before - 1);
      before = period;
    }
    return longest;
  }

  Rhythm rhythm() {
    return rhythm;
  }
}
