package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.project.loads.Guard;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;

/**
 * Finds rows that come twice: within a delivery, or again after an earlier one.
 *
 * @param strongest a warning if the load's key absorbs them
 */
record Repeats(History history, Finding.Severity strongest) {
  private static final double SURE = 1e-9;
  private static final double MARGIN = 0.03;

  /** Where no row ever came twice, so many copies warn, and such a share of them holds. */
  private static final int FEWEST_FIRST = 5;

  private static final double LEAST_FIRST = 0.01;
  private static final double SWOLLEN = 1.4;

  Optional<Alarm> within(Batch batch) {
    Share now = batch.content().repeats();
    List<Share> earlier =
        now.withoutTiny(
            history.teaching(Guard.REPEATS).stream()
                .map(each -> each.content().repeats())
                .toList());
    double highest = Share.highest(earlier);
    boolean rose = now.count() >= 2 && now.value() >= highest + MARGIN;
    boolean began = highest == 0 && now.count() >= FEWEST_FIRST;
    if (earlier.size() < History.FEWEST || !(rose || began)) {
      return Optional.empty();
    }
    // Rows with few possible values repeat more often the more of them there are.
    boolean crowded =
        highest > 0.1
            && history.batches().stream().allMatch(each -> each.rows() * 2.5 < batch.rows());
    return Optional.of(
        new Alarm(
            Guard.REPEATS,
            List.of(),
            now.chanceOfRise(earlier, 0.02),
            crowded || now.value() < LEAST_FIRST ? Finding.Severity.WARN : strongest,
            "repeats itself: %s of its rows are copies of another. Earlier deliveries had at most %s.%s"
                .formatted(Alarm.percent(now.value()), Alarm.percent(highest), effect()),
            null));
  }

  /**
   * Finds copies that differ in some column, such as the time of their export, by an id that used
   * to be each row's own. Copies with new ids show in a time or an amount that used to be.
   */
  static Optional<Alarm> ofIds(Batch batch, String column, History history) {
    ColumnSummary now = batch.column(column).orElseThrow();
    Share share = now.recurrences();
    // The many rows of one order or one campaign are no copies.
    long ofOne = Math.max(0, now.share(Values.commonest(now.values())).count() - 2);
    Share spread = new Share(share.count() - ofOne, share.of());
    if (spread.count() < 5
        || spread.value() < 0.2 + 1 - batch.distinctShare()
        || !identifies(now.kind(), batch, history)) {
      return Optional.empty();
    }
    List<Share> earlier =
        history.taught(Guard.REPEATS).of(column, now).stream()
            .filter(each -> each.distinct() > 0)
            .map(ColumnSummary::recurrences)
            .toList();
    long recurring = earlier.stream().mapToLong(Share::count).sum();
    double pairs = earlier.stream().mapToDouble(each -> Odds.square((double) each.of())).sum();
    // Among more rows, more values meet by chance.
    double byChance = (recurring + 1) / pairs * share.of();
    if (earlier.size() < History.FEWEST || Share.highest(earlier) > 0.05 || byChance > 0.1) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.REPEATS,
            List.of(column),
            share.chanceOfRise(earlier, 0.1),
            Finding.Severity.HOLD,
            "has the '%s' of another row in %s of its rows. Earlier deliveries had at most %s. They may count twice."
                .formatted(
                    column, Alarm.percent(share.value()), Alarm.percent(Share.highest(earlier))),
            null));
  }

  /** Times and amounts also recur once they are rounded, which adds no rows. */
  private static boolean identifies(Kind kind, Batch batch, History history) {
    return switch (kind) {
      case TEXT, WHOLE -> true;
      case TIME, FRACTION ->
          batch.rows()
              >= SWOLLEN * Odds.median(history.batches().stream().mapToDouble(Batch::rows));
      case OTHER -> false;
    };
  }

  Optional<Alarm> again(Batch batch) {
    List<Batch> earlier = history.batches();
    Batch closest =
        earlier.stream()
            .max(Comparator.comparing(each -> common(batch, each).value()))
            .orElse(null);
    if (closest == null) {
      return Optional.empty();
    }
    Share common = common(batch, closest);
    boolean whole = common.value() == 1 && common.count() >= 20 && batch.rows() == closest.rows();
    // A small delivery that comes again is a small part of a large one.
    boolean some =
        (common.count() >= 3 && common.value() > 0.02)
            || (common.count() >= 2 && common(closest, batch).value() >= 0.5);
    if (!whole && !(some && earlier.size() >= History.FEWEST)) {
      return Optional.empty();
    }
    List<Batch> teaching = history.teaching(Guard.REPEATED_DELIVERY);
    for (int later = 1; later < teaching.size(); later++) {
      for (Batch before : teaching.subList(0, later)) {
        if (common(teaching.get(later), before).value() > common.value() / 3) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(
        new Alarm(
            Guard.REPEATED_DELIVERY,
            List.of(),
            SURE,
            strongest,
            "was delivered before: %s of its rows came in %s. New rows were expected.%s"
                .formatted(
                    whole ? "all" : "about " + Alarm.percent(common.value()),
                    closest.name(),
                    effect()),
            rows -> "true"));
  }

  /** Finds periods that come again with as many rows as before, though the rows may differ. */
  Optional<Alarm> periodsAgain(Batch batch, Timeline timeline) {
    NavigableMap<Long, Long> periods = timeline.place(batch).all();
    boolean same =
        periods.entrySet().stream()
            .allMatch(period -> period.getValue().equals(timeline.rows().get(period.getKey())));
    // Equal counts prove nothing where they are always equal, as with one file for each region.
    if (!same
        || periods.isEmpty()
        || batch.rows() < 20
        || timeline.sharesPeriods()
        || history.batches().stream().anyMatch(each -> each.name().equals(batch.name()))
        || Set.copyOf(timeline.rows().values()).size() < 3) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.REPEATED_DELIVERY,
            List.of(),
            SURE,
            strongest,
            "seems to have been delivered before: %s already came, also with %d rows.%s"
                .formatted(
                    timeline.grain().label(periods.firstKey(), periods.lastKey()),
                    Timeline.total(periods),
                    effect()),
            rows -> "true"));
  }

  private String effect() {
    return strongest == Finding.Severity.HOLD
        ? " They would count twice."
        : " The key absorbs them.";
  }

  /**
   * The share of a batch's rows that another has too. A file may repeat its own earlier version.
   */
  private static Share common(Batch batch, Batch other) {
    List<Long> own = batch.content().sketch();
    List<Long> others = other.content().sketch();
    if (own.isEmpty() || others.isEmpty() || batch.name().equals(other.name())) {
      return new Share(0, 0);
    }
    long known = others.size() < Contents.SKETCH ? Long.MAX_VALUE : others.get(others.size() - 1);
    long shared = 0;
    long comparable = 0;
    for (long hash : own) {
      shared += Collections.binarySearch(others, hash) >= 0 ? 1 : 0;
      comparable += hash <= known ? 1 : 0;
    }
    return new Share(shared, comparable);
  }
}
