package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Extremes;
import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.project.loads.Guard;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a few numbers far beyond all earlier ones. Sizes are logarithms throughout. */
record Strays(String column, Extremes extremes, List<Numbers> earlier, boolean isCode) {
  private static final double FAR = Math.log(4);

  /** By how much one large value, two, or more must pass the old record to hold a delivery. */
  private static final double[] DECISIVE = {Math.log(20), Math.log(8), FAR};

  private static final double DECISIVE_BELOW = Math.log(40);

  /** Prices and quantities deviate by more than this, and their range grows by itself. */
  private static final double NARROW = 0.35;

  private static final double NARROW_FAR = Math.log(1.8);
  private static final double SURE = 1e-5;

  /** What comes so often by chance is no finding under any usual budget. */
  private static final double COMMON = 0.05;

  /** False if the ends of a column's numbers are finite, and no alarm even five times over. */
  static boolean mayBeAmong(Extremes ends, History history, String column) {
    List<Numbers> earlier =
        history.batches().stream()
            .filter(each -> each.teaches(column))
            .flatMap(each -> each.column(column).map(ColumnSummary::numbers).stream())
            .toList();
    float largest = ends.largest().get(0);
    Extremes worst =
        new Extremes(
            ends.among(),
            Collections.nCopies(Extremes.MOST, largest),
            Collections.nCopies(Extremes.MOST, ends.smallest().get(0)));
    Strays strays = new Strays(column, worst, earlier, false);
    return earlier.isEmpty()
        || !Float.isFinite(largest)
        || earlier.stream().allMatch(each -> largest >= each.tail(1).get(0) + NARROW_FAR)
        || Stream.of(1, -1)
            .flatMap(side -> strays.find(side).stream())
            .anyMatch(alarm -> alarm.chance() < COMMON);
  }

  /**
   * Finds some rows well above the bounds of a measure that keeps within narrow ones, as a room's
   * temperature does, while the other rows are as ever. Its tail is far lighter than a power law.
   */
  Optional<Alarm> beyondBounds(Numbers now) {
    DoubleSummaryStatistics records =
        earlier.stream().mapToDouble(each -> each.tail(1).get(0)).summaryStatistics();
    double bound =
        records.getMax() + Math.max(NARROW_FAR, 5 * (records.getMax() - records.getMin()));
    double foot = Odds.median(earlier.stream().mapToDouble(Numbers::low));
    if (earlier.stream().anyMatch(each -> each.count() < 100 || each.deviation() > NARROW)
        || now.tail(1).stream().filter(size -> size >= bound).count() < Extremes.MOST
        || Math.abs(now.low() - foot) > NARROW_FAR / 2) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            SURE,
            Alarm.holdIf(!isCode),
            "has %d or more values well above any before in '%s', as large as %s. Each earlier delivery ended between %s and %s. The unit may differ in some rows."
                .formatted(
                    Extremes.MOST,
                    column,
                    Scale.size(now.tail(1).get(0)),
                    Scale.size(records.getMin()),
                    Scale.size(records.getMax())),
            rows -> rows.size(column) + " >= " + (bound - 1e-4)));
  }

  /**
   * Takes the tail for a power law, which is as heavy as honest tails get, and asks how likely so
   * many values are to pass the old record by so much.
   *
   * @param side 1 for the large values, -1 for the small
   */
  Optional<Alarm> find(int side) {
    double seen = earlier.stream().mapToDouble(each -> each.extremes().among()).sum();
    double record =
        earlier.stream().mapToDouble(each -> side * each.tail(side).get(0)).max().orElseThrow();
    double shoulder =
        Odds.median(earlier.stream().mapToDouble(each -> side > 0 ? each.high() : -each.low()));
    double decay = Math.max(0.2, (record - shoulder) / Math.log(Math.max(3, seen / 10)));
    double certainty = Math.max(2, Math.min(15, seen / 10));
    double chance = 1;
    int count = 0;
    double orderings = 1;
    List<Float> tail = extremes.tail(side);
    for (int rank = 1; rank <= tail.size() && side * tail.get(rank - 1) - record >= FAR; rank++) {
      double excess = side * tail.get(rank - 1) - record;
      double expected =
          extremes.among() / seen * Math.pow(1 + excess / decay / certainty, -certainty);
      orderings *= rank;
      // Large values come in company, so each further one counts for half.
      chance = Math.min(chance, Math.pow(expected, (rank + 1) / 2.0) / orderings);
      count = rank;
    }
    if (count == 0 || seen < 20) {
      return Optional.empty();
    }
    double farthest = side * tail.get(0) - record;
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            chance,
            Alarm.holdIf(
                farthest
                        >= (side > 0
                            ? DECISIVE[Math.min(count, DECISIVE.length) - 1]
                            : DECISIVE_BELOW)
                    && (side > 0 || count > 1)
                    && !isCode),
            "has %s far %s any before in '%s', as %s as %s. The %s so far was %s. The unit may differ in some rows."
                .formatted(
                    count == 1
                        ? "a value"
                        : count + (count == tail.size() ? " or more" : "") + " values",
                    side > 0 ? "above" : "below",
                    column,
                    side > 0 ? "large" : "small",
                    Scale.size(tail.get(0)),
                    side > 0 ? "largest" : "smallest",
                    Scale.size(side * record)),
            rows -> "%d * %s > %s".formatted(side, rows.size(column), record + FAR - 1e-4)));
  }
}
