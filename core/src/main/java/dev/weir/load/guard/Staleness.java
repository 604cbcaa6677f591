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
   * @param stored the rows of the table in each hour
   * @param coming those of the rows that would replace them
   */
  static Optional<Alarm> find(NavigableMap<Long, Long> stored, NavigableMap<Long, Long> coming) {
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
            // The newest hours of a table of open items empty by themselves.
            Alarm.holdIf(isAll || day < storedDay),
            "seems to be older than the table that it would replace. Its newest rows are of %s, and %s of the table are later, up to %s."
                .formatted(
                    Grain.DAY.label(day), Phrases.count(later, "row"), Grain.DAY.label(storedDay)),
            null));
  }
}
