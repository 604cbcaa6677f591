package dev.weir.cli.view;

import dev.weir.ops.drill.DrillReport;
import dev.weir.ops.drill.DrillReport.Change;
import dev.weir.ops.drill.DrillReport.Movement;
import dev.weir.ops.drill.DrillReport.Outcome;
import dev.weir.ops.drill.DrillReport.Price;
import dev.weir.ops.drill.DrillReport.Result;
import dev.weir.ops.drill.DrillReport.Trial;
import dev.weir.ops.drill.Fault;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** Drills for the terminal: a table of the faults, the price of the checks, and then each fault. */
public final class DrillView {
  private DrillView() {}

  public static List<Line> lines(List<DrillReport> reports, int width) {
    List<Line> lines = new ArrayList<>();
    for (DrillReport report : reports) {
      lines.add(
          Line.of(Style.STRONG, "Drill of " + report.load())
              .then(
                  ": %s, %s, the latest of %d deliveries"
                      .formatted(
                          report.delivery(),
                          Words.count(report.rows(), "row"),
                          report.deliveries())));
      lines.add(Line.EMPTY);
      lines.addAll(table(report).lines(width));
      for (Trial trial : report.faults()) {
        lines.add(Line.EMPTY);
        lines.addAll(details(trial));
      }
      report
          .notInjected()
          .forEach(
              fault ->
                  lines.add(
                      Line.of(
                          Style.FAINT,
                          "Not injected: "
                              + Words.of(fault)
                              + ", for want of "
                              + (fault == Fault.LATE
                                  ? "a third delivery."
                                  : "a number to spoil."))));
      lines.add(Line.EMPTY);
      lines.addAll(price(report.price()));
      lines.add(Line.EMPTY);
    }
    lines.add(Line.of("The lake was not changed."));
    return lines;
  }

  private static Table table(DrillReport report) {
    Table table =
        new Table(
            List.of(
                Table.Column.whole("fault"),
                Table.Column.whole("checks"),
                Table.Column.whole("outcome"),
                Table.Column.left("by"),
                Table.Column.right("lag"),
                Table.Column.left("served tables moved")));
    for (Trial trial : report.faults()) {
      table.add(row(Words.of(trial.fault()), "off", trial.checksOff()));
      table.add(row("", "on", trial.checksOn()));
    }
    return table;
  }

  private static List<Line> row(String fault, String checks, Result result) {
    Style style = result.outcome() == Outcome.MISSED ? Style.BAD : Style.GOOD;
    return List.of(
        Line.of(fault),
        Line.of(checks),
        Line.of(style, Words.of(result.outcome())),
        Line.of(Objects.requireNonNullElse(result.check(), "")),
        Line.of(result.lag().shown().toString()),
        Line.of(extent(result.moved())));
  }

  private static String extent(List<Movement> moved) {
    if (moved.isEmpty()) {
      return "no";
    }
    String rows = Words.count(moved.stream().mapToLong(Movement::rowsChanged).sum(), "row");
    return moved.stream()
        .map(Movement::largest)
        .filter(Objects::nonNull)
        .max(Comparator.comparing(change -> Math.abs(change.share())))
        .map(change -> rows + ", by up to " + percent(change).substring(1))
        .orElse(rows);
  }

  private static List<Line> details(Trial trial) {
    List<Line> lines = new ArrayList<>();
    Result on = trial.checksOn();
    for (Movement moved : (on.moved().isEmpty() ? trial.checksOff() : on).moved()) {
      Change change = moved.largest();
      lines.addAll(
          Line.prose(
              "%s, %s differs in %s of %s%s."
                  .formatted(
                      on.moved().isEmpty() ? "Unchecked" : "Even with checks",
                      moved.table(),
                      Words.number(moved.rowsChanged()),
                      Words.count(moved.rows(), "row"),
                      change == null ? "" : ": " + words(change))));
    }
    if (on.outcome() == Outcome.CAUGHT) {
      lines.addAll(
          Line.prose(
              "Caught by %s on %s, which blocks %s."
                  .formatted(
                      on.check(), on.node(), Words.count(on.goodRowsBlocked(), "good row"))));
    }
    if (!on.warnings().isEmpty()) {
      lines.addAll(Line.prose("Warned by " + String.join(", ", on.warnings()) + "."));
    }
    String suggestion = trial.suggestion();
    if (suggestion != null) {
      lines.add(Line.of(Style.COMMAND, suggestion));
    }
    lines.replaceAll(Line::indented);
    lines.add(0, Line.of(Style.STRONG, Words.of(trial.fault())).then(": " + trial.injected()));
    return lines;
  }

  private static List<Line> price(Price price) {
    String held =
        price.falseHolds().entrySet().stream()
            .map(each -> "; " + each.getKey() + " by " + each.getValue())
            .collect(Collectors.joining());
    return List.of(
        Line.of(Style.STRONG, "The price of the checks"),
        fact("good rows blocked", Words.number(price.goodRowsBlocked())),
        fact("rows reprocessed", Words.number(price.rowsReprocessed())),
        fact(
            "time added",
            "%s (a clean build takes %s without them and %s with them)"
                .formatted(
                    Words.duration(price.millisecondsAdded()),
                    Words.duration(price.millisecondsOff()),
                    Words.duration(price.millisecondsOn()))),
        fact(
            "false holds",
            "%d of %d past deliveries%s"
                .formatted(price.falseHolds().size(), price.replayed(), held)));
  }

  private static Line fact(String name, String value) {
    return Line.of(Style.FAINT, "%-19s".formatted(name)).then(value).indented();
  }

  private static String words(Change change) {
    return "'%s'%s is %s in place of %s (%s)"
        .formatted(
            change.column(),
            change.where().isEmpty() ? "" : " of " + change.where(),
            number(change.wrong()),
            number(change.right()),
            percent(change));
  }

  private static String number(double value) {
    return new BigDecimal(value, new MathContext(9)).stripTrailingZeros().toPlainString();
  }

  private static String percent(Change change) {
    double percent = 100 * change.share();
    return String.format(Locale.ROOT, Math.abs(percent) < 0.1 ? "%+.2g%%" : "%+,.1f%%", percent);
  }
}
