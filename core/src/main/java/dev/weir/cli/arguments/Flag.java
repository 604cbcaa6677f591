package dev.weir.cli.arguments;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every flag. Its name on the command line is the constant's, in lower case with hyphens. */
public enum Flag {
  SELECT(Kind.LIST, "SELECTOR", "The nodes to work on.", "-s", "-m", "--models", "--model"),
  EXCLUDE(Kind.LIST, "SELECTOR", "The nodes to leave out."),
  RESOURCE_TYPE(Kind.LIST, "TYPE", "Only nodes of these types.", "--resource-types"),
  EXCLUDE_RESOURCE_TYPE(Kind.LIST, "TYPE", "No nodes of these types.", "--exclude-resource-types"),
  INDIRECT_SELECTION(
      Kind.VALUE, "MODE", "Which tests come along: eager (default), buildable, cautious or empty."),
  THREADS(Kind.VALUE, "N", "How many nodes may run at once."),
  FULL_REFRESH(Kind.SWITCH, "", "Rebuild models and seeds. Loads keep their rows.", "-f"),
  FAIL_FAST(Kind.SWITCH, "", "Stop at the first failure.", "-x"),
  PUBLISH(Kind.VALUE, "WHAT", "all (default): everything or nothing. passed: what passed."),
  NO_CHECKS(Kind.SWITCH, "", "Publish without running checks. The run's record says so."),
  NO_REUSE(Kind.SWITCH, "", "Compute every node, even if nothing has changed."),
  RENAME(Kind.REPEATED, "OLD=NEW", "The column OLD arrives as NEW from now on."),
  FILE(Kind.REPEATED, "FILE", "Only this file, and not every file that was held."),
  REASON(Kind.VALUE, "TEXT", "Why, for the record."),
  OUTPUT(Kind.VALUE, "FORM", "selector (default), name, path or json."),
  FORMAT(Kind.VALUE, "FORMAT", "table (default), csv, json or parquet."),
  RUN(Kind.VALUE, "RUN", "Read the lake as this run staged it: an id, or last."),
  LIMIT(Kind.VALUE, "N", "How many runs to list. The default is 20."),
  PROJECT_DIR(Kind.VALUE, "DIR", "The project. The default is this folder or the nearest above."),
  PROFILES_DIR(Kind.VALUE, "DIR", "The folder of profiles.yml."),
  PROFILE(Kind.VALUE, "NAME", "The profile, in place of the one that the project names."),
  TARGET(Kind.VALUE, "NAME", "The target, in place of the profile's default.", "-t"),
  TARGET_PATH(Kind.VALUE, "DIR", "Where artifacts go, in place of target/."),
  VARS(Kind.VALUE, "YAML", "Values for var(), such as '{day: 2026-01-01}'."),
  WARN_ERROR(Kind.SWITCH, "", "Treat warnings as errors."),
  JSON(Kind.SWITCH, "", "Print the result as JSON."),
  QUIET(Kind.SWITCH, "", "Show no progress, and report a run only if it did not pass.", "-q"),
  NO_USE_COLORS(Kind.SWITCH, "", "Use no colours. Setting NO_COLOR does the same."),
  DEBUG(Kind.SWITCH, "", "Show the stack trace of an error.", "-d"),
  HELP(Kind.SWITCH, "", "Show this help.", "-h"),
  VERSION(Kind.SWITCH, "", "Show Weir's version.", "-V", "-v");

  /** What follows a flag. */
  enum Kind {
    /** Nothing. */
    SWITCH,
    /** One value. Of several, the last counts. */
    VALUE,
    /** One value, each time that the flag is given. */
    REPEATED,
    /** Every word up to the next flag. */
    LIST
  }

  private final Kind kind;
  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> aliases;

  Flag(Kind kind, String label, String description, String... aliases) {
    this.kind = kind;
    this.label = label;
    this.description = description;
    this.aliases = List.of(aliases);
  }

  /** The flag's own spelling, such as {@code --project-dir}. */
  public String word() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<String> spellings() {
    List<String> spellings = new ArrayList<>(List.of(word()));
    spellings.addAll(aliases);
    return spellings;
  }

  /** dbt's flag that turns this switch off again, as when a variable has turned it on. */
  Optional<String> opposite() {
    return switch (this) {
      case FAIL_FAST, QUIET, DEBUG -> Optional.of("--no-" + word().substring(2));
      case NO_USE_COLORS -> Optional.of("--use-colors");
      default -> Optional.empty();
    };
  }

  /** dbt's variable that stands in for the flag. For colours it says the opposite. */
  Optional<String> variable() {
    return switch (this) {
      case PROJECT_DIR,
          PROFILES_DIR,
          PROFILE,
          TARGET,
          TARGET_PATH,
          INDIRECT_SELECTION,
          FULL_REFRESH,
          FAIL_FAST,
          WARN_ERROR,
          QUIET,
          DEBUG ->
          Optional.of("DBT_" + name());
      case RESOURCE_TYPE, EXCLUDE_RESOURCE_TYPE -> Optional.of("DBT_" + name() + "S");
      case NO_USE_COLORS -> Optional.of("DBT_USE_COLORS");
      default -> Optional.empty();
    };
  }

  /** Whether the flag says what to do, and not where the project lies or how to show the result. */
  boolean shapesTheWork() {
    return switch (this) {
      case PROJECT_DIR, JSON, QUIET, NO_USE_COLORS, DEBUG, HELP, VERSION -> false;
      default -> true;
    };
  }

  Kind kind() {
    return kind;
  }

  String label() {
    return label;
  }

  String description() {
    return description;
  }
}
