package dev.weir.run;

import dev.weir.base.Problem;
import dev.weir.engine.SqlException;
import dev.weir.lake.Relations;
import dev.weir.model.statement.SqlPlaces;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.util.List;

/** Turns an engine's error about compiled SQL into a problem in the user's own file. */
public final class SqlErrors {
  private SqlErrors() {}

  public static Problem explain(
      SqlException failure, CompiledSql compiled, List<RelationNode> inputs, Relations relations) {
    Problem problem = SqlPlaces.locate(failure, compiled);
    for (RelationNode input : inputs) {
      boolean isFile = input instanceof Source source && source.externalLocation().isPresent();
      if (!isFile && relations.find(input.relation()).isEmpty()) {
        return problem.withHint(howToFill(input));
      }
    }
    return problem;
  }

  private static String howToFill(RelationNode input) {
    if (input instanceof Source source && source.load().isEmpty()) {
      return "No load fills the source %s. Add one with that name in loads/, or adopt its table with weir import."
          .formatted(input.name());
    }
    return "%1$s is not in the lake yet. Build it first: weir build --select +%1$s"
        .formatted(input.name());
  }
}
