package dev.weir.cli.arguments;

import java.util.Set;

/**
 * dbt's flags that are accepted and do nothing. They are about dbt's own caches, log files and
 * telemetry, or ask for what Weir does anyway, so ignoring one cannot change a result.
 */
final class Ignored {
  /** Each may be written with {@code no-} as well. */
  private static final Set<String> PAIRS =
      Set.of(
          "partial-parse",
          "partial-parse-file-diff",
          "populate-cache",
          "cache-selected-only",
          "log-cache-events",
          "send-anonymous-usage-stats",
          "static-parser",
          "use-experimental-parser",
          "use-colors-file",
          "use-fast-test-edges",
          "single-threaded",
          "show-resource-report",
          "show-all-deprecations",
          "macro-debugging");

  private static final Set<String> SWITCHES =
      Set.of(
          "--print",
          "--introspect",
          "--compile",
          "--clean-project-files-only",
          "--skip-profile-setup",
          "--connection",
          "--show");

  private static final Set<String> WITH_VALUE =
      Set.of(
          "--log-format",
          "--log-format-file",
          "--log-level",
          "--log-level-file",
          "--log-path",
          "--log-file-max-bytes",
          "--partial-parse-file-path",
          "--printer-width",
          "--record-timing-info");

  private Ignored() {}

  static boolean has(String spelling) {
    return takesValue(spelling)
        || SWITCHES.contains(spelling)
        || PAIRS.contains(spelling.substring(spelling.startsWith("--no-") ? 5 : 2));
  }

  static boolean takesValue(String spelling) {
    return WITH_VALUE.contains(spelling);
  }
}
