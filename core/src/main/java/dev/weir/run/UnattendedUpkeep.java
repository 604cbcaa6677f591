package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;

/** Gives the lake a round of upkeep after a run, when one is due. Trouble only warns. */
record UnattendedUpkeep(Workspace workspace, Lake lake) implements AutoCloseable {
  @Override
  public void close() {
    if (workspace.cancellation().isRequested()) {
      return;
    }
    try {
      lake.upkeep()
          .roundIfDue(
              workspace.settings().keep(), workspace.clock().instant(), workspace.cancellation())
          .ifPresent(round -> round.swept().problems().forEach(problem -> warn(problem.text())));
    } catch (WeirException failure) {
      warn(failure.problem().text());
    } catch (RuntimeException | OutOfMemoryError failure) {
      warn(failure.toString());
    }
  }

  private void warn(String cause) {
    workspace
        .listener()
        .on(
            new Event.Note(
                "The lake's upkeep did not finish; `weir maintain` tries again. " + cause));
  }
}
