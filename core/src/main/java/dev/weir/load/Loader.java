package dev.weir.load;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs loads, and answers questions about them. */
public final class Loader {
  private Loader() {}

  /**
   * Stages the deliveries that are due, with the load's state. Bad data ends in findings; a bad
   * definition or a fault of the machine is thrown, and leaves the stage as it was.
   */
  public static LoadOutcome run(LoadDefinition load, RelationName table, LoadContext context) {
    throw new UnsupportedOperationException();
  }

  /** Every relation that a load into this table may write. */
  public static List<RelationName> relations(RelationName table) {
    return List.of(table, table.withSuffix("__quarantine"), table.withSuffix("__deleted"));
  }

  /** The names of the files that a run would read now. It needs no engine. */
  public static List<String> pending(
      LoadDefinition load,
      RelationName table,
      Relations lake,
      Path projectDirectory,
      List<Decision> decisions) {
    throw new UnsupportedOperationException();
  }

  /** A file as it is now, if it is one of those that the load reads. */
  public static Optional<Finding.Delivery> delivery(
      LoadDefinition load, Path projectDirectory, Path file) {
    throw new UnsupportedOperationException();
  }
}
