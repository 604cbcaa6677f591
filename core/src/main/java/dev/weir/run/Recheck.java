package dev.weir.run;

import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Model;
import java.util.function.Consumer;

/**
 * A check of a model's contract at the end of a run, which shows as a test of its own.
 *
 * @param what is checked, as one word
 */
record Recheck(String what, Model model, Consumer<NodeBuild> check) {
  String id() {
    return what + "." + model.id();
  }

  String name() {
    return what + " of " + model.name();
  }

  void run(Attempt attempt, Statements statements, StepReport report) {
    check.accept(new NodeBuild(model, attempt, statements, report));
  }
}
