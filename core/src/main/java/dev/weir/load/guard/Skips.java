package dev.weir.load.guard;

import dev.weir.project.loads.Guard;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** Finds periods without rows between the history's last one and those of a delivery. */
record Skips(Timeline timeline, String column) {
  private static final double DUE_WEIGHT = 0.3;
  private static final int LONGEST_COUNTED = 5000;
  private static final double NEVER = 1e-7;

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
    long before = 0;
    long after = 0;
    for (long period : fresh.keySet()) {
      long previous = Objects.requireNonNull(present.lower(period));
      long due = dueBetween(previous, period);
      if (due > missing) {
        missing = due;
        before = previous;
        after = period;
      }
    }
    if (missing == 0) {
      return Optional.empty();
    }
    // Up to two holidays can follow each other.
    boolean holiday =
        timeline.keepsOfficeDays() && after - before <= (grain == Grain.HOUR ? 120 : 5);
    return Optional.of(
        new Alarm(
            Guard.SKIPPED_PERIOD,
            List.of(),
            chance(missing) * fresh.size(),
            Alarm.holdIf(!holiday),
            "has rows for %s, but none has come for %s. '%s' was expected to go on from %s without such a gap."
                .formatted(
                    grain.label(after),
                    grain.label(before + 1, after - 1),
                    column,
                    grain.label(before)),
            null));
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
      long due =
          excused.contains(period)
              ? 0
              : dueBetween(Objects.requireNonNull(rows.lowerKey(period)), period);
      empty += due;
      gaps += Long.signum(due);
      longest = Math.max(longest, due);
    }
    if (missing <= longest * 1.5 || rows.size() < History.FEWEST) {
      return 1;
    }
    double usual = Odds.median(rows.values().stream().mapToDouble(Long::doubleValue));
    boolean fixed = Set.copyOf(rows.values()).size() == 1 && Timeline.total(rows) >= 20;
    if (empty == 0 && (fixed || usual >= 15)) {
      return NEVER;
    }
    double begins = (gaps + 1.0) / (rows.size() + 1);
    double goesOn = Math.max((empty - gaps + 1.0) / (empty + 2), 0.2);
    return begins * Math.pow(goesOn, missing - 1.0);
  }

  private long dueBetween(long before, long after) {
    return LongStream.range(before + 1, Math.min(after, before + LONGEST_COUNTED))
        .filter(period -> timeline.weight(period) >= DUE_WEIGHT)
        .count();
  }
}
