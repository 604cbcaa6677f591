package dev.weir.cli.view;

import dev.weir.base.Event;
import dev.weir.base.NodeResult;

/** Progress for a log, where nothing can be redrawn. Tests that pass get no line. */
final class PlainProgress implements Progress {
  private final Screen log;
  private final Progress remarks;
  private int steps;
  private int finished;

  PlainProgress(Screen log, Progress remarks) {
    this.log = log;
    this.remarks = remarks;
  }

  @Override
  public synchronized void on(Event event) {
    if (event instanceof Event.RunStarted started) {
      steps = started.steps();
      log.print(
          Line.of("Run " + started.run().id() + " on target " + started.run().target())
              .then(": " + Words.count(steps, "step")));
    } else if (event instanceof Event.NodeFinished ended) {
      finished++;
      NodeResult node = ended.result();
      Outcome outcome = Outcome.of(node, ended.findings());
      if (!outcome.folds(node)) {
        String time =
            outcome == Outcome.SKIPPED ? "" : " in " + Words.duration(node.milliseconds());
        log.print(
            Line.of("[" + finished + "/" + Math.max(steps, finished) + "] " + node.name() + " ")
                .then(outcome.word())
                .then(time));
      }
    } else if (event instanceof Event.RunFinished) {
      log.print(Line.EMPTY);
    } else {
      remarks.on(event);
    }
  }
}
