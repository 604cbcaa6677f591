package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.project.loads.Guard;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/** Finds periods without rows between the history's last one and those of a delivery. */
record Skips(Timeline timeline, String column) {

  private static final int LONGEST_COUNTED = 5000;
  private static final double NEVER = 1e-7;

  /** A source has dwindled if it used to have so many times its latest rows. */
  private static final int DWINDLED = 8;

  /**
   * @param others the hours of the run's other deliveries, which may fill a gap in any order
   */
  Optional<Alarm> find(Batch batch, NavigableMap<Long, Long> others) {
    NavigableMap<Long, Long> fresh = timeline.place(batch).fresh();
    if (fresh.isEmpty()) {
      return Optional.empty();
    }
    Grain grain = timeline.grain();
    TreeSet<Long> present = new TreeSet<>(grain.count(others).keySet());
    present.addAll(fresh.keySet());
    present.add(timeline.last());
    long missing = 0;
    long worst = 0;
    long before = 0;
    long after = 0;
    for (long period : fresh.keySet()) {
      long previous = Objects.requireNonNull(present.lower(period));
      long due = dueBetween(previous, period, timeline.rhythm()::weight);
      long weight = due == 0 ? 0 : 1 + dueBetween(previous, period, timeline.rhythm()::least);
      if (weight > worst) {
        worst = weight;
        missing = due;
        before = previous;
        after = period;
      }
    }
    if (missing == 0) {
      return Optional.empty();
    }
    // An office also closes on days that no calendar here knows, which a long delivery shows
    // inside.
    boolean closed =
        timeline.rhythm().keepsOfficeDays()
            && missing <= 2
            && grain == Grain.DAY
            && Timeline.span(fresh) > 14;
    boolean holiday = worst == 1 || closed;
    if (holiday && timeline.rhythm().keepsOfficeDays() && Timeline.span(fresh) > 1) {
      return Optional.empty();
    }
    return Optional.of(
        alarm(before, after, chance(missing) * fresh.size(), Alarm.holdIf(!holiday)));
  }

  /** The only gap of a timeline that is otherwise full, if one of its batches comes after it. */
  Optional<Alarm> lone(Batch batch) {
    NavigableMap<Long, Long> rows = timeline.rows();
    List<Long> resumed =
        rows.tailMap(rows.firstKey(), false).keySet().stream()
            .filter(period -> dueBefore(period) > 0)
            .limit(2)
            .toList();
    if (resumed.size() != 1
        || !isFull()
        || !timeline.place(batch).all().containsKey(resumed.get(0))) {
      return Optional.empty();
    }
    long after = resumed.get(0);
    return Optional.of(
        alarm(Objects.requireNonNull(rows.lowerKey(after)), after, NEVER, Finding.Severity.HOLD));
  }

  private Alarm alarm(long before, long after, double chance, Finding.Severity strongest) {
    Grain grain = timeline.grain();
    return new Alarm(
        Guard.SKIPPED_PERIOD,
        List.of(),
        chance,
        strongest,
        "has rows for %s, but none has come for %s. '%s' was expected to go on from %s without such a gap.%s"
            .formatted(
                grain.label(after),
                grain.label(before + 1, after - 1),
                column,
                grain.label(before),
                strongest == Finding.Severity.HOLD ? "" : " It may be a holiday."),
        null);
  }

  /** The chance of so many empty periods in a row, where rows were due. */
  private double chance(long missing) {
    Set<Long> excused = new HashSet<>();
    timeline.stretches().stream()
        .filter(each -> each.batch().excused().contains(Guard.SKIPPED_PERIOD.key()))
        .forEach(each -> excused.addAll(each.fresh().keySet()));
    NavigableMap<Long, Long> rows = timeline.rows();
    long empty = 0;
    long gaps = 0;
    long longest = 0;
    for (long period : rows.tailMap(rows.firstKey(), false).keySet()) {
      long due = excused.contains(period) ? 0 : dueBefore(period);
      empty += due;
      gaps += Long.signum(due);
      longest = Math.max(longest, due);
    }
    if (missing <= longest * 1.5 || rows.size() < History.FEWEST) {
      return 1;
    }
    // A source that has dwindled leaves longer gaps than it used to.
    double lately = Math.exp(-timeline.latestRate() * missing / 2);
    // Rows that come every second week, say, are due just as surely.
    if ((empty == 0 || Grain.steadyStep(List.copyOf(rows.keySet())) > 1) && isFull()) {
      return timeline.latestRate() * DWINDLED < timeline.rate() ? Math.max(NEVER, lately) : NEVER;
    }
    double begins = (gaps + 1.0) / (rows.size() + 1);
    double goesOn = Math.max((empty - gaps + 1.0) / (empty + 2), 0.2);
    double chance = begins * Math.pow(goesOn, missing - 1.0);
    // Rows come in company, so they count for half.
    if (empty == 0) {
      chance = Math.min(chance, Math.exp(-usual() * missing / 2));
    }
    return Math.max(chance, lately);
  }

  /** Whether a period cannot be empty by chance. */
  private boolean isFull() {
    NavigableMap<Long, Long> rows = timeline.rows();
    return usual() >= 15 || (Set.copyOf(rows.values()).size() == 1 && Timeline.total(rows) >= 20);
  }

  private double usual() {
    return Odds.median(timeline.rows().values().stream().mapToDouble(Long::doubleValue));
  }

  /** The periods, holidays aside, that were left out before one of the timeline. */
  private long dueBefore(long period) {
    long before = Objects.requireNonNull(timeline.rows().lowerKey(period));
    return dueBetween(before, period, timeline.rhythm()::least);
  }

  private static long dueBetween(long before, long after, LongToDoubleFunction weight) {
    return LongStream.range(before + 1, Math.min(after, before + LONGEST_COUNTED))
        .filter(period -> weight.applyAsDouble(period) >= Rhythm.DUE)
        .count();
  }
}
