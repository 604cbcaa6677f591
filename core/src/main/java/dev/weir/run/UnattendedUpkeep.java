package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;

/** Does upkeep once a command has published and let go of its locks. Trouble only warns. */
public record UnattendedUpkeep(Workspace workspace, Lake lake, Extent extent)
    implements AutoCloseable {
  /** How much is done. */
  public enum Extent {
    /** New tables' files are brought to where a REST catalog has them. */
    NEW_TABLES,
    /** That, and a round of upkeep if one is due. */
    LAKE
  }

  @Override
  public void close() {
    attempt(() -> MovedDeletes.rehome(workspace, lake));
    if (extent == Extent.LAKE) {
      attempt(this::roundIfDue);
    }
  }

  private void roundIfDue() {
    lake.upkeep()
        .roundIfDue(
            workspace.settings().keep(), workspace.clock().instant(), workspace.cancellation())
        .ifPresent(round -> round.swept().problems().forEach(problem -> warn(problem.text())));
  }

  private void attempt(Runnable work) {
    if (workspace.cancellation().isRequested()) {
      return;
    }
    try {
      work.run();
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
