package dev.weir.lake.logs;

import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How far a run has come. It holds names, counts and times, and no value of a row.
 *
 * @param steps how many it means to run; 0 until it has a plan
 * @param finished without their messages and problems, which are in the log
 */
public record RunProgress(int steps, List<Started> running, List<NodeResult> finished) {
  public static final RunProgress NONE = new RunProgress(0, List.of(), List.of());

  /** A node that is being worked on. */
  public record Started(String id, String name, NodeKind kind, Instant startedAt) {}

  public RunProgress {
    running = List.copyOf(running);
    finished = List.copyOf(finished);
  }

  /** The sum of reports, each with the nodes that began and ended since the one before. */
  static RunProgress of(List<RunProgress> reports) {
    int steps = 0;
    Map<String, Started> running = new LinkedHashMap<>();
    Map<String, NodeResult> finished = new LinkedHashMap<>();
    for (RunProgress report : reports) {
      if (report.steps > 0) {
        // A run that has lost the race to publish begins again.
        steps = report.steps;
        running.clear();
        finished.clear();
      }
      report.running.forEach(node -> running.put(node.id(), node));
      for (NodeResult node : report.finished) {
        running.remove(node.id());
        finished.put(node.id(), node);
      }
    }
    return new RunProgress(steps, List.copyOf(running.values()), List.copyOf(finished.values()));
  }
}
