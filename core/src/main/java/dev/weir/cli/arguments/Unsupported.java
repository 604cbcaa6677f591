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
          snapshot show deps clean retry debug run-operation source docs clone replay backfill \
          import check profile lineage trace diff drill branch tag rollback forget maintain export \
          backup restore serve jobs cancel""");

  static final Set<String> FLAGS =
      words(
          """
          --at --branch --engine --finding --once --selector --state --defer --defer-state \
          --favor-state --empty --sample --event-time-start --event-time-end --store-failures \
          --warn-error-options --inline --output-keys --show --no-introspect --log-format \
          --log-format-file --log-level --log-level-file --log-path --no-write-json --no-print \
          --printer-width --record-timing-info --partial-parse --no-version-check \
          --send-anonymous-usage-stats --skip-profile-setup --cache-selected-only""");

  /** dbt's variables that would change what a run builds or whether it passes. */
  static final List<String> VARIABLES =
      List.of(
          "DBT_DEFER",
          "DBT_EMPTY",
          "DBT_SAMPLE",
          "DBT_EVENT_TIME_START",
          "DBT_EVENT_TIME_END",
          "DBT_STORE_FAILURES",
          "DBT_WARN_ERROR_OPTIONS");

  private Unsupported() {}

  static Problem problem(String what) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s is not supported yet.", what);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
