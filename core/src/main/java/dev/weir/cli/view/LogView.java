package dev.weir.cli.view;

import dev.weir.lake.logs.LogEntry;
import dev.weir.lake.logs.RunProgress;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Shows the log of a run. */
public final class LogView {
  private LogView() {}

  public static List<Line> lines(LogEntry entry) {
    String time =
        DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT)
            .format(entry.time().atOffset(ZoneOffset.UTC));
    Style style =
        switch (entry.level()) {
          case INFO -> Style.PLAIN;
          case WARNING -> Style.WARNING;
          case ERROR -> Style.BAD;
        };
    List<String> texts = List.of(entry.text().split("\n", -1));
    List<Line> lines = new ArrayList<>();
    lines.add(
        Line.of(Style.FAINT, time + "Z ")
            .then(style, "%-8s".formatted(Words.of(entry.level())))
            .then(Style.STRONG, entry.node() == null ? "" : entry.node() + " ")
            .then(texts.get(0)));
    texts.stream()
        .skip(1)
        .forEach(text -> lines.add(Line.of(" ".repeat(time.length() + 10) + text)));
    return lines;
  }

  /** What a run that has not ended is at. */
  public static Line progress(RunProgress progress, Instant now) {
    String running =
        progress.running().stream()
            .map(
                node ->
                    node.name()
                        + " ("
                        + Words.duration(
                            Math.max(0, Duration.between(node.startedAt(), now).toMillis()))
                        + ")")
            .collect(Collectors.joining(", "));
    return Line.of(Style.STRONG, "Still running")
        .then(
            progress.steps() == 0
                ? "."
                : ": "
                    + progress.finished().size()
                    + " of "
                    + Words.count(progress.steps(), "step")
                    + " done.")
        .then(running.isEmpty() ? "" : " Now at " + running + ".");
  }
}
