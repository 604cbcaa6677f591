package dev.weir.cli;

import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.project.yaml.Yaml;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code --warn-error} and {@code --warn-error-options} make of warnings. The options name
 * dbt's events. A name that stands for nothing that Weir warns of matches nothing.
 */
record WarningRules(Set<String> errors, Set<String> warnings, Set<String> silenced) {
  private static final Set<String> EVERY = Set.of("all", "*");
  private static final Set<String> CHECKS = Set.of("LogTestResult", "RunResultWarning");

  /** As in dbt, the command line wins over the {@code flags} of dbt_project.yml. */
  static WarningRules of(Arguments arguments, Function<String, Optional<Yaml>> projectFlag) {
    boolean everyWarning =
        arguments.has(Flag.WARN_ERROR)
            || projectFlag.apply("warn_error").map(Yaml::flag).orElse(false);
    Set<String> errors = new HashSet<>(everyWarning ? EVERY : Set.of());
    Optional<Yaml> written =
        arguments
            .value(Flag.WARN_ERROR_OPTIONS)
            .map(text -> Yaml.parse(text, Flag.WARN_ERROR_OPTIONS.word()))
            .or(() -> projectFlag.apply("warn_error_options"));
    if (written.isEmpty()) {
      return new WarningRules(errors, Set.of(), Set.of());
    }
    Yaml options =
        written.get().allowOnly(List.of("error", "warn", "silence", "include", "exclude"));
    errors.addAll(names(options, "error", "include"));
    return new WarningRules(errors, names(options, "warn", "exclude"), names(options, "silence"));
  }

  private static Set<String> names(Yaml options, String... keys) {
    return Stream.of(keys)
        .flatMap(key -> options.get(key).texts().stream())
        .collect(Collectors.toSet());
  }

  /** Whether a check that only warns holds the run. */
  boolean failsWarningChecks() {
    return isError(CHECKS);
  }

  /** A listener that throws the warnings that are errors, and drops those that are silenced. */
  Event.Listener before(Event.Listener listener) {
    return event -> {
      if (event instanceof Event.Warning warning) {
        Set<String> names = eventsOf(warning.problem());
        if (isError(names)) {
          throw warning
              .problem()
              .withDetails(List.of("--warn-error or its options make this an error."))
              .toException();
        }
        if (!Collections.disjoint(silenced, names)) {
          return;
        }
      }
      listener.on(event);
    };
  }

  private boolean isError(Set<String> names) {
    return Collections.disjoint(silenced, names)
        && Collections.disjoint(warnings, names)
        && !(Collections.disjoint(errors, EVERY) && Collections.disjoint(errors, names));
  }

  private static Set<String> eventsOf(Problem problem) {
    return switch (problem.code()) {
      case NOTHING_SELECTED ->
          Set.of("NoNodesForSelectionCriteria", "NothingToDo", "NoNodesSelected");
      case NODE_NOT_FOUND -> Set.of("NodeNotFoundOrDisabled", "NoNodeForYamlKey");
      case TEMPLATE_ERROR -> Set.of("JinjaLogWarning");
      case UNKNOWN_KEY ->
          Set.of("Deprecations", "CustomKeyInConfigDeprecation", "CustomKeyInObjectDeprecation");
      case INVALID_CONFIG ->
          Set.of("UnusedResourceConfigPath", "DepsUnpinned", "PackageRedirectDeprecation");
      default -> Set.of();
    };
  }
}
