package dev.weir.server.report;

import dev.weir.base.Finding;
import dev.weir.base.Ledger;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeStatus;
import dev.weir.base.RunStatus;
import dev.weir.base.Series;
import dev.weir.server.runs.RunSummary;
import dev.weir.server.runs.RunSummary.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What led up to a finding, oldest first.
 *
 * @param marked the places of the values that had this finding
 */
public record FindingHistory(
    String title, List<String> labels, List<Double> values, List<Integer> marked) {
  private static final int MOST_POINTS = 30;
  private static final int MOST_RUNS_SEARCHED = 2_000;

  private record Measure(String title, Function<RunSummary, Optional<Long>> value) {}

  /**
   * A guard's own series, or else a count over the runs that worked on the node. It is empty where
   * there is nothing earlier to compare with.
   *
   * @param runs the finding's own run, and then the earlier ones, newest first
   */
  public static Optional<FindingHistory> of(
      Finding finding, List<RunSummary> runs, Function<Instant, String> label) {
    Series series = finding.history();
    if (series != null) {
      List<String> files =
          series.deliveries().stream()
              .map(name -> name.substring(name.lastIndexOf('/') + 1))
              .toList();
      return Optional.of(
          new FindingHistory(
              series.measure() + ", by delivery",
              files,
              series.values(),
              List.of(files.size() - 1)));
    }
    if (runs.isEmpty()) {
      return Optional.empty();
    }
    Measure measure = measure(finding, runs.get(0));
    List<RunSummary> shown =
        new ArrayList<>(
            runs.stream()
                .limit(MOST_RUNS_SEARCHED)
                .filter(run -> measure.value().apply(run).isPresent())
                .limit(MOST_POINTS)
                .toList());
    Collections.reverse(shown);
    return shown.size() < 2
        ? Optional.empty()
        : Optional.of(
            new FindingHistory(
                measure.title() + ", by run",
                shown.stream().map(run -> label.apply(run.startedAt())).toList(),
                shown.stream()
                    .map(run -> (double) measure.value().apply(run).orElseThrow())
                    .toList(),
                IntStream.range(0, shown.size())
                    .filter(index -> has(shown.get(index), finding))
                    .boxed()
                    .toList()));
  }

  private static Measure measure(Finding finding, RunSummary own) {
    Function<RunSummary, Optional<Work>> node = run -> work(run, finding.node());
    if (work(own, finding.check()).filter(test -> test.kind() == NodeKind.TEST).isPresent()) {
      // A run that published the table and lists no such test had no failures.
      return new Measure(
          "Failing rows",
          run ->
              work(run, finding.check())
                  .map(Work::rows)
                  .or(
                      () ->
                          node.apply(run)
                              .filter(any -> run.status() == RunStatus.PUBLISHED)
                              .map(any -> 0L)));
    }
    Optional<Ledger> ledger = node.apply(own).map(Work::ledger);
    if (ledger.isEmpty()) {
      return new Measure("Rows of " + finding.node(), node.andThen(work -> work.map(Work::rows)));
    }
    Function<RunSummary, Optional<Ledger>> ledgers = node.andThen(work -> work.map(Work::ledger));
    return ledger.get().quarantined() > 0
        ? new Measure("Rows set aside", ledgers.andThen(found -> found.map(Ledger::quarantined)))
        : new Measure("Rows read", ledgers.andThen(found -> found.map(Ledger::read)));
  }

  private static Optional<Work> work(RunSummary run, String name) {
    return run.nodes().stream()
        .filter(work -> work.name().equals(name) && work.status() != NodeStatus.FAILED)
        .findFirst();
  }

  private static boolean has(RunSummary run, Finding finding) {
    return run.findings().stream()
        .anyMatch(
            mark -> mark.node().equals(finding.node()) && mark.check().equals(finding.check()));
  }
}
