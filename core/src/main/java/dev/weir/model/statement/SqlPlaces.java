package dev.weir.model.statement;

import dev.weir.base.Problem;
import dev.weir.engine.SqlException;
import dev.weir.project.compile.CompiledSql;
import java.util.List;
import java.util.OptionalInt;

/** Finds the place of an engine's error in the user's own file. */
public final class SqlPlaces {
  /** How much of a long line is shown on each side of the error. */
  private static final int MARGIN = 60;

  private SqlPlaces() {}

  /** The error's problem, with its file, its line and an excerpt if it lies in the compiled SQL. */
  public static Problem locate(SqlException failure, CompiledSql compiled) {
    Problem problem = failure.problem();
    OptionalInt offset = failure.offsetIn(compiled.text());
    if (offset.isPresent()) {
      // The engine meets the end of an unfinished query at the bracket that Weir closes it with.
      if (problem.message().endsWith("near \")\"")
          && !compiled.text().startsWith(")", offset.getAsInt())) {
        problem = Problem.of(problem.code(), "The query ends before it is complete.");
      }
      problem =
          problem
              .at(compiled.locationAt(offset.getAsInt()))
              .withDetails(excerpt(compiled.text(), offset.getAsInt()));
    }
    return problem;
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
