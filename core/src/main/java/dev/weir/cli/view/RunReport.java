package dev.weir.cli.view;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What is said about a run once it has ended: its table, what went wrong, and the verdict. */
public final class RunReport {
  private final RunRecord run;
  private final Function<Finding, List<String>> listingCommand;
  private final int room;

  /**
   * @param listingCommand gives the words of the command that lists the rows of a finding which has
   *     a query
   * @param room the cells in a line
   */
  public RunReport(RunRecord run, Function<Finding, List<String>> listingCommand, int room) {
    this.run = run;
    this.listingCommand = listingCommand;
    this.room = room;
  }

  /** Whether the run was cut short by a request to stop. */
  public static boolean wasStopped(RunRecord run) {
    return run.problem() != null && run.problem().code() == ErrorCode.CANCELLED;
  }

  /** One word for how a run ended. */
  static Line status(RunRecord run) {
    return Line.of(style(run), wasStopped(run) ? "stopped" : Words.of(run.status()));
  }

  static Optional<String> duration(RunRecord run) {
    return Optional.ofNullable(run.finishedAt())
        .map(end -> Words.duration(Duration.between(run.startedAt(), end).toMillis()));
  }

  public List<Line> whole() {
    List<Line> lines = new ArrayList<>();
    if (!run.nodes().isEmpty()) {
      addBlock(lines, NodeTable.lines(run, room));
    }
    lines.addAll(troubles());
    return lines;
  }

  /** The report without its table. */
  public List<Line> troubles() {
    List<Line> lines = new ArrayList<>();
    // What stops the run comes last, where the eye lands.
    run.findings().stream()
        .filter(finding -> !finding.holds())
        .forEach(finding -> addBlock(lines, finding(finding)));
    run.findings().stream()
        .filter(Finding::holds)
        .forEach(finding -> addBlock(lines, finding(finding)));
    for (NodeResult node : run.nodes()) {
      Problem problem = node.problem();
      if (problem != null && problem.code() != ErrorCode.CANCELLED) {
        addBlock(lines, Problems.errorIn(node.name(), problem));
      }
    }
    if (run.problem() != null && !wasStopped(run)) {
      addBlock(lines, Problems.error(run.problem()));
    }
    if (!run.nodes().isEmpty()) {
      lines.add(Line.of(tally()));
    }
    lines.add(verdict());
    int flag = run.arguments().indexOf("--branch");
    if (flag >= 0 && run.status() == RunStatus.HELD) {
      String branch = Words.command(run.arguments().subList(flag, flag + 2));
      lines.add(Line.of("To answer or retry this run, add ").then(Style.COMMAND, branch).then("."));
    }
    return lines;
  }

  private static void addBlock(List<Line> lines, List<Line> block) {
    lines.addAll(block);
    lines.add(Line.EMPTY);
  }

  private List<Line> finding(Finding finding) {
    Line label =
        finding.holds() ? Line.of(Style.BAD, "Held: ") : Line.of(Style.WARNING, "Warning: ");
    String subject = finding.check().equals(finding.node()) ? "" : " on " + finding.node();
    List<Line> lines =
        new ArrayList<>(List.of(label.then(Style.STRONG, finding.check()).then(subject)));
    lines.addAll(prose(finding.message()));
    if (!finding.examples().values().isEmpty()) {
      for (Line row : Table.of(finding.examples()).bands(room - 4)) {
        lines.add(row.indented().indented());
      }
    }
    if (finding.hint() != null) {
      lines.addAll(prose(finding.hint()));
    }
    if (finding.query() != null) {
      // Never wrapped, so that it can be copied.
      String command = Words.command(listingCommand.apply(finding));
      lines.add(Line.of("To see them all: ").then(Style.COMMAND, command).indented());
    }
    return lines;
  }

  private static List<Line> prose(String text) {
    return Line.prose(text).stream().map(Line::indented).toList();
  }

  private Line verdict() {
    String word =
        switch (run.status()) {
          case RUNNING -> "Unfinished";
          case PUBLISHED -> "Published";
          case PASSED -> "Passed";
          case HELD -> "Held";
          case FAILED -> wasStopped(run) ? "Stopped" : "Failed";
        };
    String effect =
        switch (run.status()) {
          case RUNNING, PASSED -> "";
          case PUBLISHED -> run.commit() == null ? " Nothing had changed." : "";
          case HELD, FAILED ->
              run.commit() == null ? " Nothing was published." : " Only what passed was published.";
        };
    String time = duration(run).map(text -> " in " + text).orElse("");
    return Line.of(style(run), word)
        .then(" run " + run.id() + time + "." + effect)
        .then(Style.WARNING, run.checked() ? "" : " Checks were skipped.");
  }

  private String tally() {
    Map<Outcome, Integer> relations = new EnumMap<>(Outcome.class);
    Map<Outcome, Integer> tests = new EnumMap<>(Outcome.class);
    for (NodeResult node : run.nodes()) {
      (node.isTest() ? tests : relations).merge(Outcome.of(node, run.findings()), 1, Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    relations.forEach((outcome, count) -> parts.add(count + " " + Words.of(outcome)));
    tests.forEach(
        (outcome, count) -> {
          String verb = outcome == Outcome.ERROR ? "could not run" : Words.of(outcome);
          parts.add(Words.count(count, "test") + " " + verb);
        });
    return String.join(", ", parts) + ".";
  }

  private static Style style(RunRecord run) {
    return switch (run.status()) {
      case RUNNING -> Style.WARNING;
      case PUBLISHED, PASSED -> Style.GOOD;
      case HELD, FAILED -> Style.BAD;
    };
  }
}
