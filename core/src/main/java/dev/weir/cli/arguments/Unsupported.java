package dev.weir.cli.arguments;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.Set;

/** The commands and flags that are refused by name, and not mistaken for slips. */
final class Unsupported {
  static final Set<String> COMMANDS = Set.of("clone");

  static final Set<String> FLAGS =
      Set.of(
          "--no-introspect",
          "--no-print",
          "--static",
          "--inline-direct",
          "--no-clean-project-files-only");

  private Unsupported() {}

  static Problem problem(String what) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s is not supported yet.", what);
  }
}
