package dev.weir.run;

import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Model;

/** A check of a model's contract at the end of a run, which shows as a test of its own. */
sealed interface Recheck permits ContractRecheck, ContractSweep.Due {
  Model model();

  String id();

  String name();

  void run(Attempt attempt, Statements statements, StepReport report);
}
