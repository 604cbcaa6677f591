package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Numbers;
import dev.weir.project.loads.Guard;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds numbers whose sign was turned or lost. A quantity that passes through zero changes its size
 * on the way, while another sign leaves the sizes as they always were.
 *
 * @param history the column in the earlier batches
 */
record Signs(String column, ColumnSummary now, List<ColumnSummary> history, boolean mayHold) {
  private static final double SAME_SIZE = Math.log(1.35);
  private static final int FEWEST_ROWS = 5;
  private static final double NOTABLE = 0.03;

  /** A smaller change may be the first refunds. */
  private static final double DECISIVE = 0.25;

  /** The share of negative numbers is steady if it has kept within so much. */
  private static final double STEADY = 0.2;

  Optional<Alarm> find() {
    Share share = now.share(Trait.NEGATIVE);
    List<Share> earlier = history.stream().map(each -> each.share(Trait.NEGATIVE)).toList();
    DoubleSummaryStatistics usual = earlier.stream().mapToDouble(Share::value).summaryStatistics();
    double change = Math.max(share.value() - usual.getMax(), usual.getMin() - share.value());
    boolean isFirst = usual.getMax() == 0;
    if (change < (isFirst ? NOTABLE : DECISIVE)
        || change * share.of() < FEWEST_ROWS
        || usual.getMax() - usual.getMin() > STEADY
        || !keepsItsSize()) {
      return Optional.empty();
    }
    boolean rose = share.value() > usual.getMax();
    return Optional.of(
        new Alarm(
            Guard.SCALE,
            List.of(column),
            share.chanceOfRise(earlier, Trait.NEGATIVE.credit()),
            Alarm.holdIf(mayHold && change >= DECISIVE),
            "has negative numbers in '%s' in %s of the rows. %s A sign may be turned or lost."
                .formatted(
                    column,
                    Alarm.percent(share.value()),
                    isFirst
                        ? "No earlier delivery had any."
                        : "Earlier deliveries had them in %s to %s."
                            .formatted(
                                Alarm.percent(usual.getMin()), Alarm.percent(usual.getMax()))),
            rows -> rows.name(column) + (rose ? " < 0" : " > 0")));
  }

  private boolean keepsItsSize() {
    Numbers numbers = Objects.requireNonNull(now.numbers());
    DoubleSummaryStatistics means =
        Stream.concat(history.stream(), Stream.of(now))
            .map(ColumnSummary::numbers)
            .filter(Objects::nonNull)
            .mapToDouble(Numbers::mean)
            .summaryStatistics();
    double noise = numbers.deviation() / Math.sqrt((double) numbers.count());
    return means.getMax() - means.getMin() <= SAME_SIZE + 4 * noise;
  }
}
