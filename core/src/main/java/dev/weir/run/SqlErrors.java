package dev.weir.run;

import dev.weir.base.Problem;
import dev.weir.engine.SqlException;
import dev.weir.lake.Relations;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.util.List;
import java.util.OptionalInt;

/** Turns an engine's error about compiled SQL into a problem in the user's own file. */
final class SqlErrors {
  /** How much of a long line is shown on each side of the error. */
  private static final int MARGIN = 60;

  private SqlErrors() {}

  static Problem explain(
      SqlException failure, CompiledSql compiled, List<RelationNode> inputs, Relations relations) {
    Problem problem = failure.problem();
    OptionalInt offset = failure.offsetIn(compiled.text());
    if (offset.isPresent()) {
      problem =
          problem
              .at(compiled.locationAt(offset.getAsInt()))
              .withDetails(excerpt(compiled.text(), offset.getAsInt()));
    }
    for (RelationNode input : inputs) {
      if (relations.find(input.relation()).isEmpty()) {
        return problem.withHint(howToFill(input));
      }
    }
    return problem;
  }

  private static String howToFill(RelationNode input) {
    if (input instanceof Source source && source.load().isEmpty()) {
      return "No load fills the source %s. Add one with that name in loads/."
          .formatted(input.name());
    }
    return "%1$s is not in the lake yet. Build it first: weir build --select +%1$s"
        .formatted(input.name());
  }

  /** The line of the compiled SQL, and a caret under the place. */
  private static List<String> excerpt(String sql, int offset) {
    int lineStart = sql.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = sql.indexOf('\n', offset) < 0 ? sql.length() : sql.indexOf('\n', offset);
    String before = sql.substring(Math.max(lineStart, offset - MARGIN), offset).stripLeading();
    String after = sql.substring(offset, Math.min(lineEnd, offset + MARGIN)).stripTrailing();
    return List.of(
        "| " + (before + after).replace('\t', ' '),
        "| " + " ".repeat(before.codePointCount(0, before.length())) + "^");
  }
}
