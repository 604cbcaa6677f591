package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.Odds.Reading;
import dev.weir.project.loads.Guard;
import java.util.List;
import java.util.Optional;

/**
 * Finds a column that has lost its variety: a default of the sender's own has filled it, a sensor
 * is stuck, or its values were rounded. The batch is of the usual extent, since a correction may
 * well be all of one customer.
 *
 * @param history the column in the earlier batches
 */
record Variety(String column, ColumnSummary now, List<ColumnSummary> history, Flow flow) {
  private static final int FEWEST_ROWS = 20;
  private static final double WOBBLE = 0.1;

  /** How many times as many different values each earlier batch must have had. */
  private static final int POORER = 8;

  /** One large customer may have fewer of the rows than this. */
  private static final double SWAMPED = 0.4;

  /** One text in many rows of a column in which no value used to be common. */
  Optional<Alarm> swamped(Occasion occasion) {
    String value = Values.commonest(now.values());
    Share share = new Share(now.share(value).count(), now.rows());
    if (now.kind() != Kind.TEXT
        || history.size() < History.FEWEST
        || share.count() - now.blanks() < FEWEST_ROWS
        || share.value() < SWAMPED / 2) {
      return Optional.empty();
    }
    List<Share> earlier =
        history.stream()
            .map(
                each ->
                    new Share(
                        Math.max(1, each.share(Values.commonest(each.values())).count()),
                        each.rows()))
            .toList();
    if (share.value() < POORER * Share.highest(earlier)) {
      return Optional.empty();
    }
    // The rows of a large order or of a launch come on top of the usual ones.
    boolean displaces = occasion.size() * (1 - share.value()) < 1 - SWAMPED * 3 / 4;
    return Optional.of(
        new Alarm(
            Guard.NULLS,
            List.of(column),
            share.chanceAfter(earlier),
            Alarm.holdIf(share.value() >= SWAMPED && displaces && flow != Flow.STREAM),
            "has '%s' in '%s' in %s of the rows, where no value used to have more than %s. It may be a placeholder."
                .formatted(
                    value,
                    column,
                    Alarm.percent(share.value()),
                    Alarm.percent(Share.highest(earlier))),
            rows -> rows.remembered(column) + " = " + rows.sql().literal(value)));
  }

  /** Far fewer different values than any earlier batch had. */
  Optional<Alarm> poorer() {
    List<ColumnSummary> earlier = history.stream().filter(each -> each.distinct() > 0).toList();
    double fewest = earlier.stream().mapToDouble(this::expectedBy).min().orElse(0);
    // Zeros, as of a dry week, are left to Values, which knows how common they have been.
    if (earlier.size() < History.FEWEST
        || now.filled() - now.blanks() < FEWEST_ROWS
        || fewest < POORER * now.distinct()) {
      return Optional.empty();
    }
    boolean isConstant = now.distinct() == 1;
    Forecast forecast =
        new Forecast(earlier.stream().map(this::expectedBy).map(Variety::reading).toList());
    // One statement in a source's database gives many rows the same value, and above all one time.
    boolean mayBeBulk = flow == Flow.STREAM || now.kind() == Kind.TIME;
    return Optional.of(
        new Alarm(
            Guard.NULLS,
            List.of(column),
            forecast.chance(reading((double) now.distinct()), WOBBLE),
            Alarm.holdIf(isConstant && !mayBeBulk),
            (isConstant
                    ? "has only one value in '%1$s', where %3$d or more different ones were expected. It may be a placeholder."
                    : "has only %2$d different values in '%1$s', where %3$d or more were expected. They may be placeholders, or rounded.")
                .formatted(column, now.distinct(), (long) fewest),
            rows -> rows.name(column) + " is not null"));
  }

  /** A part of some rows has at least that part of their different values. */
  private double expectedBy(ColumnSummary earlier) {
    return earlier.distinct() * Math.min(1, (double) now.filled() / earlier.filled());
  }

  private static Reading reading(double values) {
    return new Reading(Math.log(values), 0);
  }
}
