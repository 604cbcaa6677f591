package dev.weir.load.guard;

import dev.weir.base.Phrases;
import dev.weir.project.loads.Guard;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** Finds an old export that would replace a newer one. */
final class Staleness {
  private static final double SURE = 1e-7;

  /** So few of a table's newest rows may simply have been deleted. */
  private static final int FEWEST_ROWS = 20;

  private Staleness() {}

  /**
   * @param batches of the rows that would replace the table
   * @param coming how many of them each hour has
   */
  static Optional<Alarm> find(
      History history, List<Batch> batches, NavigableMap<Long, Long> coming) {
    NavigableMap<Long, Long> stored = history.served();
    if (stored.isEmpty() || coming.isEmpty()) {
      return Optional.empty();
    }
    long newest = coming.lastKey();
    long later = Timeline.total(stored.tailMap(newest, false));
    boolean isAll = later == Timeline.total(stored);
    if (later < FEWEST_ROWS && !isAll) {
      return Optional.empty();
    }
    long day = Grain.DAY.period(newest);
    long storedDay = Grain.DAY.period(stored.lastKey());
    return Optional.of(
        new Alarm(
            Guard.REPEATED_DELIVERY,
            List.of(),
            SURE,
            // The newest days of a table of open items empty by themselves.
            Alarm.holdIf(isAll || batches.stream().allMatch(history::hasRowsOf)),
            "may be older than the table that it would replace. Its newest rows are of %s, and %s of the table are later, up to %s."
                .formatted(
                    Grain.DAY.label(day), Phrases.count(later, "row"), Grain.DAY.label(storedDay)),
            null));
  }
}
