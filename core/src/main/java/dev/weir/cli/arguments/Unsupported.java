package dev.weir.cli.arguments;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.List;
import java.util.Set;

/** The commands, flags and variables that are refused by name, and not mistaken for slips. */
final class Unsupported {
  static final Set<String> COMMANDS =
      words(
          """
          clone backfill check drill forget \
          jobs cancel""");

  static final Set<String> FLAGS =
      words(
          """
          --engine --sample --no-introspect --no-print --static \
          --inline-direct --no-clean-project-files-only""");

  /** dbt's variables that would change what a run builds or whether it passes. */
  static final List<String> VARIABLES = List.of("DBT_SAMPLE");

  private Unsupported() {}

  static Problem problem(String what) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s is not supported yet.", what);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
