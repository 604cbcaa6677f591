package dev.weir.base;

import java.util.List;

/** Something that happened. Progress, run history and dbt's artifacts all listen to these. */
public sealed interface Event {
  /** A run began; its record has no nodes yet. {@code steps} is how many it means to run. */
  record RunStarted(RunRecord run, int steps) implements Event {}

  /** Work on a node began. */
  record NodeStarted(String id, String name, NodeKind kind) implements Event {}

  /** A node ended, or was skipped without starting. */
  record NodeFinished(NodeResult result, List<Finding> findings) implements Event {}

  /** Something worth a line, such as a macro's log message or whom the run waits for. */
  record Note(String message) implements Event {}

  /** Something that is probably a mistake but stops nothing. */
  record Warning(Problem problem) implements Event {}

  /** The run ended. Nothing follows. */
  record RunFinished(RunRecord run) implements Event {}

  /** Hears events. It may be called from any thread, and from several at once. */
  @FunctionalInterface
  interface Listener {
    void on(Event event);
  }
}
