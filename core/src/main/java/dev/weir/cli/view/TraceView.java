package dev.weir.cli.view;

import dev.weir.ops.lineage.TraceReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A trace in a terminal: the counts, what they are worth, and some rows of each stage. */
public final class TraceView {
  private static final int MOST_FILES = 20;
  private static final int MOST_KEYS = 3;

  private TraceView() {}

  /**
   * @param command the words that repeat the trace
   */
  public static List<Line> lines(TraceReport report, List<String> command, int width) {
    List<Line> lines = new ArrayList<>(counts(report).lines(Integer.MAX_VALUE));
    lines.add(Line.EMPTY);
    lines.addAll(
        report.accuracy() == TraceReport.Accuracy.EXACT
            ? List.of(Line.of(Style.GOOD, "The trace is exact."))
            : caveats(report));
    TraceReport.Stage last = report.stages().get(0);
    for (TraceReport.Stage stage : report.stages()) {
      if (stage.rows() > 0) {
        last = stage;
        int shown = stage.sample().values().size();
        String count =
            (shown < stage.rows() ? shown + " of " : "") + Words.count(stage.rows(), "row");
        lines.addAll(
            List.of(
                Line.EMPTY, Line.of(Style.STRONG, stage.name()).then(Style.FAINT, "  " + count)));
        lines.addAll(Table.of(stage.sample()).bands(width));
        lines.addAll(files(stage, width));
      }
    }
    List<String> words = new ArrayList<>(command);
    words.addAll(List.of("--stage", last.name(), "--format", "csv"));
    lines.addAll(
        List.of(
            Line.EMPTY,
            Line.of("For all rows of a stage:"),
            Line.of(Style.COMMAND, Words.command(words)).indented()));
    return lines;
  }

  /** Why a trace is not exact. None if it is. */
  public static List<Line> caveats(TraceReport report) {
    List<Line> lines = new ArrayList<>();
    lines.addAll(
        reasons(
            "This is a superset: it may have rows that do not count.",
            report,
            TraceReport.Stage::superset));
    lines.addAll(
        reasons(
            "This is incomplete: rows that count may be missing.",
            report,
            TraceReport.Stage::incomplete));
    return lines;
  }

  private static List<Line> reasons(
      String title, TraceReport report, Function<TraceReport.Stage, List<String>> reasons) {
    List<Line> lines = new ArrayList<>();
    for (TraceReport.Stage stage : report.stages()) {
      reasons
          .apply(stage)
          .forEach(reason -> lines.add(Line.of(stage.name() + ": " + reason + ".").indented()));
    }
    if (!lines.isEmpty()) {
      lines.add(0, Line.of(Style.WARNING, title));
    }
    return lines;
  }

  private static Table counts(TraceReport report) {
    Table table =
        new Table(
            List.of(
                Table.Column.whole("stage"), Table.Column.right("rows"), Table.Column.whole("")));
    for (TraceReport.Stage stage : report.stages()) {
      String keys =
          stage.aggregatedAway().stream()
              .map(key -> key.column() + " (" + Words.count(key.values(), "value") + ")")
              .distinct()
              .limit(MOST_KEYS)
              .collect(Collectors.joining(", "));
      String remark =
          !keys.isEmpty()
              ? "aggregates away "
                  + keys
                  + (stage.aggregatedAway().size() > MOST_KEYS ? " and more" : "")
              : stage.files().isEmpty() ? "" : "from " + Words.count(stage.files().size(), "file");
      table.addTexts(stage.name(), Words.number(stage.rows()), remark);
      for (TraceReport.Step step : stage.steps()) {
        table.add(
            List.of(
                Line.of(Style.FAINT, "  " + step.name()),
                Line.of(Style.FAINT, Words.number(step.rows())),
                Line.EMPTY));
      }
    }
    return table;
  }

  private static List<Line> files(TraceReport.Stage stage, int width) {
    if (stage.files().isEmpty()) {
      return List.of();
    }
    Table table = new Table(List.of(Table.Column.whole("file"), Table.Column.right("rows")));
    stage.files().stream()
        .limit(MOST_FILES)
        .forEach(file -> table.addTexts(file.name(), Words.number(file.rows())));
    List<Line> lines = new ArrayList<>(List.of(Line.EMPTY));
    lines.addAll(table.lines(width));
    if (stage.files().size() > MOST_FILES) {
      lines.add(
          Line.of(
              Style.FAINT,
              "(and " + (stage.files().size() - MOST_FILES) + " more; --json lists them all)"));
    }
    return lines;
  }
}
