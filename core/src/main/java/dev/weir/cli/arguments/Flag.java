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
  SELECTOR(Kind.VALUE, "NAME", "The nodes of this selector in selectors.yml."),
  INDIRECT_SELECTION(
      Kind.VALUE, "MODE", "Which tests come along: eager (default), buildable, cautious or empty."),
  STATE(Kind.VALUE, "DIR", "The folder of an earlier run's artifacts, for state: and result:."),
  DEFER(Kind.SWITCH, "", "Read an unselected node that is not built here from another target."),
  DEFER_STATE(Kind.VALUE, "DIR", "The artifacts for --defer, in place of those of --state."),
  DEFER_TARGET(Kind.VALUE, "NAME", "Defer to this target, and read its lake. It needs no --state."),
  FAVOR_STATE(Kind.SWITCH, "", "With --defer, read it there even if it is built here."),
  THREADS(Kind.VALUE, "N", "How many nodes may run at once."),
  FAIL_FAST(Kind.SWITCH, "", "Stop at the first failure.", "-x"),
  NO_REUSE(Kind.SWITCH, "", "Compute every node, even if nothing has changed."),
  STORE_FAILURES(Kind.SWITCH, "", "Keep each test's failing rows in an audit table."),
  FULL_REFRESH(
      Kind.SWITCH, "", "Rebuild models and seeds. Loads and snapshots keep their rows.", "-f"),
  EMPTY(Kind.SWITCH, "", "Build from inputs with no rows, to check the SQL."),
  EVENT_TIME_START(Kind.VALUE, "TIME", "The first moment of microbatch models to build, in UTC."),
  EVENT_TIME_END(Kind.VALUE, "TIME", "The moment at which those batches end. It is left out."),
  PUBLISH(Kind.VALUE, "WHAT", "all (default): everything or nothing. passed: what passed."),
  NO_CHECKS(Kind.SWITCH, "", "Publish without running checks. The run's record says so."),
  AFTER(Kind.VALUE, "RUN", "Leave out the nodes that this run published, as retry does."),
  SAMPLE(Kind.VALUE, "PART", "Only a part of the data: 1%, 1000 (rows), '2 files' or '3 days'."),
  ENGINE(Kind.VALUE, "NAME", "duckdb or spark, for all that names no engine of its own."),
  FINDING(Kind.REPEATED, "CHECK", "Only the findings of this check, such as scale:price."),
  ONCE(Kind.SWITCH, "", "Do not teach the guard: it holds the like again."),
  RENAME(Kind.REPEATED, "OLD=NEW", "The column OLD arrives as NEW from now on."),
  FILE(Kind.REPEATED, "FILE", "Only this file, and not every file that was held."),
  UNDO(Kind.SWITCH, "", "Take a rejection back: the latest, or that of RUN or --file."),
  RELOAD(
      Kind.SWITCH, "", "Start over from what the source now holds. It asks before it loses a row."),
  YES(Kind.SWITCH, "", "With --reload, go ahead although stored rows do not come again."),
  REASON(Kind.VALUE, "TEXT", "Why, for the record."),
  INLINE(Kind.VALUE, "SQL", "This query, which may use ref() and macros, in place of a node."),
  OUTPUT(Kind.VALUE, "WHAT", "selector (default), name, path or json.", "-o"),
  OUTPUT_KEYS(Kind.LIST, "KEY", "The keys of --output json, such as name or config.tags."),
  TO(Kind.VALUE, "WHERE", "A file or a JDBC URL. It may also come as a second argument."),
  TABLE(Kind.VALUE, "NAME", "The table to write in a DuckDB file or a database."),
  IF_EXISTS(Kind.VALUE, "WHAT", "If that table is there: fail (default), replace or append."),
  CONNECT(Kind.VALUE, "YAML", "How to sign in, such as '{user: ann, password: {env: PASS}}'."),
  FORMAT(Kind.VALUE, "FORMAT", "table (default), csv, json, parquet or arrow."),
  RUN(Kind.VALUE, "RUN", "Read the lake as this run staged it: an id, or last."),
  AT(Kind.VALUE, "STATE", "Read the lake as it was at this run, tag or time."),
  KEY(Kind.REPEATED, "COLUMN", "Match rows by this column, or by several parted by commas."),
  REJECT(Kind.SWITCH, "", "Also refuse the run's deliveries, so that no build loads them again."),
  FAULT(Kind.LIST, "FAULT", "Only these: late, doubled, renamed, rescaled, missing, retyped."),
  COLUMN(Kind.VALUE, "NAME", "The number to rename, rescale and retype."),
  CATEGORY(Kind.VALUE, "NAME", "The column of which one value goes missing."),
  HTML(Kind.VALUE, "FILE", "Write one HTML page with charts to this file."),
  UPSTREAM(Kind.SWITCH, "", "Only what it is made from."),
  DOWNSTREAM(Kind.SWITCH, "", "Only what is made from it."),
  DEPTH(Kind.VALUE, "N", "How many steps to follow each way. The default is all."),
  WHERE(Kind.VALUE, "SQL", "Which of its rows to trace. The default is all."),
  STAGE(Kind.VALUE, "NAME", "Print all traced rows of this table, or of a step in a model."),
  LIMIT(Kind.VALUE, "N", "How many runs to list. The default is 20."),
  ARGS(Kind.VALUE, "YAML", "The macro's arguments, such as '{days: 30}'."),
  COMPARE(Kind.SWITCH, "", "Change nothing, and report how Weir's tables differ from those."),
  OVERWRITE(Kind.SWITCH, "", "Adopt a table even where Weir already has one, in its place."),
  KEEP(
      Kind.VALUE,
      "AGE",
      "How long past states stay, such as 7d. The default is 30d, or weir.yml's."),
  COLUMNS(Kind.LIST, "COLUMN", "Blank only these fields, and keep the rows."),
  RECEIPTS(Kind.SWITCH, "", "List the erasures that have been made."),
  REBUILD(Kind.SWITCH, "", "Drop the models that stay in doubt, and build them anew."),
  RESUME(Kind.SWITCH, "", "Finish an erasure that was interrupted."),
  DRY_RUN(Kind.SWITCH, "", "Report what would be done, and change nothing."),
  PRUNE(Kind.SWITCH, "", "Also drop the tables that the project no longer defines. It asks."),
  RELOCATE(Kind.SWITCH, "", "Only make a moved or copied lake work where it now is."),
  EXAMPLE(Kind.VALUE, "NAME", "Write this example, with generated data: meters, pharma or saas."),
  SCALE(Kind.VALUE, "N", "Give the example N times the data."),
  NEXT(Kind.SWITCH, "", "Deliver the next week's files to the example that is in DIR."),
  SCHEMAS(
      Kind.SWITCH, "", "Only give the project in DIR the JSON Schemas for editors, or renew them."),
  UPGRADE(Kind.SWITCH, "", "Take the newest versions that are allowed, and lock those."),
  LOCK(Kind.SWITCH, "", "Write package-lock.yml, and install nothing."),
  ADD_PACKAGE(Kind.VALUE, "PACKAGE", "Add NAME@VERSION, URL@REVISION or a path to the list."),
  SOURCE(Kind.VALUE, "KIND", "What --add-package names: hub (default), git or local."),
  NO_COMPILE(Kind.SWITCH, "", "Leave compiled SQL out of manifest.json."),
  EMPTY_CATALOG(Kind.SWITCH, "", "Write a catalog.json with no tables, without reading the lake."),
  JOB(Kind.VALUE, "NAME", "This job of weir.yml, with its selection, variables and exports."),
  FOR(Kind.VALUE, "TIME", "The date or time that the run stands for, or a window as START/END."),
  ZONE(Kind.VALUE, "ZONE", "The zone of those times where no job has one. The default is UTC."),
  AGAIN(Kind.SWITCH, "", "Run it although it has been published for that time."),
  FROM(Kind.VALUE, "TIME", "The date or time at which the range begins."),
  STEP(Kind.VALUE, "AGE", "The length of a piece, such as 6h or 1mo. The default is 1d."),
  ALL(Kind.SWITCH, "", "Pause or resume every job."),
  LOGS(Kind.SWITCH, "", "Show the run's log, also while it is running."),
  FOLLOW(Kind.SWITCH, "", "With --logs, go on showing it until the run ends."),

  HOST(Kind.VALUE, "ADDRESS", "Where to listen. The default, 127.0.0.1, is this machine alone."),
  PORT(Kind.VALUE, "N", "The port: 8420 by default, and 0 for any that is free."),
  TLS_CERT(Kind.VALUE, "FILE", "Serve HTTPS, with the certificate chain in this PEM file."),
  TLS_KEY(Kind.VALUE, "FILE", "The certificate's key, as a PEM file."),

  PROJECT_DIR(Kind.VALUE, "DIR", "The project. The default is this folder or the nearest above."),
  PROFILES_DIR(Kind.VALUE, "DIR", "The folder of profiles.yml."),
  PROFILE(Kind.VALUE, "NAME", "The profile, in place of the one that the project names."),
  TARGET(Kind.VALUE, "NAME", "The target, in place of the profile's default.", "-t"),
  BRANCH(Kind.VALUE, "NAME", "The branch of the lake, in place of main or of WEIR_BRANCH."),
  TARGET_PATH(Kind.VALUE, "DIR", "Where artifacts go, in place of target/."),
  VARS(Kind.VALUE, "YAML", "Values for var(), such as '{day: 2026-01-01}'."),
  WARN_ERROR(Kind.SWITCH, "", "Treat warnings as errors."),
  WARN_ERROR_OPTIONS(Kind.VALUE, "YAML", "Which warnings are errors or silent: '{error: all}'."),
  NO_VERSION_CHECK(Kind.SWITCH, "", "Accept packages whatever version of dbt they require."),
  NO_WRITE_JSON(Kind.SWITCH, "", "Write no manifest.json or run_results.json."),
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
      case FAIL_FAST, QUIET, DEBUG, DEFER, FAVOR_STATE, EMPTY ->
          Optional.of("--no-" + word().substring(2));
      default -> isNegation() ? Optional.of("--" + word().substring(5)) : Optional.empty();
    };
  }

  /** Whether this turns off one of dbt's flags, whose variable then says the opposite. */
  boolean isNegation() {
    return this == NO_USE_COLORS || this == NO_VERSION_CHECK || this == NO_WRITE_JSON;
  }

  /** The variable that stands in for the flag. */
  Optional<String> variable() {
    return switch (this) {
      case PROJECT_DIR,
          PROFILES_DIR,
          PROFILE,
          TARGET,
          TARGET_PATH,
          INDIRECT_SELECTION,
          STATE,
          DEFER,
          DEFER_STATE,
          FAVOR_STATE,
          STORE_FAILURES,
          FULL_REFRESH,
          EMPTY,
          SAMPLE,
          EVENT_TIME_START,
          EVENT_TIME_END,
          FAIL_FAST,
          WARN_ERROR,
          WARN_ERROR_OPTIONS,
          QUIET,
          DEBUG ->
          Optional.of("DBT_" + name());
      case BRANCH -> Optional.of("WEIR_BRANCH");
      case RESOURCE_TYPE, EXCLUDE_RESOURCE_TYPE -> Optional.of("DBT_" + name() + "S");
      default -> isNegation() ? Optional.of("DBT_" + name().substring(3)) : Optional.empty();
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
