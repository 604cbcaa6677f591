package dev.weir.cli.arguments;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Every command, in the order that help lists them. */
public enum Verb {
  INIT("[DIR]", "Write a small project or an example that builds at once.", "demo --example saas"),
  BUILD("", "Run loads, seeds, snapshots, models and checks, then publish.", "--select +orders"),
  RUN("", "Run models and their tests, then publish.", "--select tag:nightly --exclude orders"),
  TEST("", "Run tests over the published tables.", "--select orders"),
  SEED("", "Load seeds and run their tests, then publish.", "--select countries"),
  SNAPSHOT("", "Record what has changed in snapshots, then publish.", "--select orders_history"),
  LOAD("", "Load new files and run their tests, then publish.", "--select source:raw.orders"),
  REPLAY(
      "",
      "Take the rows that loads put in quarantine through again.",
      "--select source:raw.orders"),
  RETRY("[RUN]", "Finish the job of a run that was held, failed or killed.", "--threads 2"),
  RUN_OPERATION(
      "MACRO", "Run a macro, check what it changes, then publish.", "purge --args '{days: 30}'"),
  IMPORT(
      "FILE",
      "Adopt the tables of a DuckDB file or a SQLite Iceberg catalog.",
      "shop.duckdb --compare"),
  APPROVE("[RUN]", "Accept a held delivery, and finish its run.", "last --rename town=city"),
  REJECT(
      "[RUN]",
      "Refuse a held delivery, so that later ones flow.",
      "--file landing/b.csv --reason \"sent twice\""),
  DECISIONS("", "List what has been approved and rejected.", "--json"),
  PLAN("", "Show what a build would do, and why.", "--select orders+"),
  SQL("QUERY", "Query the lake. It only reads.", "\"select * from raw.orders\" --format csv"),
  EXPORT(
      "TABLE|QUERY",
      "Write rows to a file or a database, all or nothing.",
      "raw.orders --to orders.xlsx"),
  SHOW(
      "",
      "Preview a node's rows, or a query's. It changes nothing.",
      "--inline \"select * from {{ ref('orders') }}\" --limit 10"),
  SOURCE(
      "freshness", "Check how old each source's newest row is.", "freshness --select source:raw"),
  SCHEMA("TABLE", "List the versions of a table's columns.", "raw.orders"),
  PROFILE("TABLE|QUERY", "Describe the values of each column.", "raw.orders --html orders.html"),
  DRILL(
      "[LOAD]",
      "Put faults into a copy of the pipeline, and see what its checks catch.",
      "raw.orders --fault late rescaled"),
  LINEAGE(
      "[TABLE[.COLUMN]]",
      "Show where tables and columns come from, and where they go.",
      "orders.total --upstream"),
  TRACE(
      "MODEL",
      "Find the rows that stand behind a model's rows, down to their files.",
      "served --where \"region = 'central'\""),
  RUNS("[RUN]", "List recent runs, or show one.", "last --json"),
  FORGET(
      "[SUBJECT=VALUE]...",
      "Erase a person from every state of the lake, for good.",
      "customer=ann@example.com"),
  MAINTAIN("", "Compact tables, expire old states and delete unused files.", "--keep 7d --dry-run"),
  DIFF(
      "[FROM] [TO]",
      "Compare two runs, tags, branches or times, or show what one changed.",
      "month-end main --select orders --key order_id"),
  TAG(
      "[list|drop] [NAME]",
      "Keep a state of the lake under a name, or list or drop tags.",
      "month-end --at 2026-04-01"),
  BRANCH(
      "[create|list|merge|drop] [NAME]",
      "Make, list, merge or drop branches of the lake.",
      "create trial"),
  ROLLBACK("RUN", "Undo a run in one commit, load progress included.", "last --reject"),
  AUDIT("", "List who published, approved, rolled back, merged and erased.", "--limit 200 --json"),
  BACKUP(
      "DIR|FILE",
      "Copy the whole lake to a new folder, or a tar or zip file.",
      "/backups/shop-monday.tar"),
  RESTORE("DIR|FILE", "Put a backup in the place of the lake.", "/backups/shop-monday.tar --yes"),
  JOBS(
      "[pause|resume|run] [NAME]...",
      "List the jobs or show one, or pause, resume or run them.",
      "pause nightly --reason \"source is down\""),
  BACKFILL(
      "",
      "Fill a range of time in pieces. The same command resumes it.",
      "--job daily --from 2026-03-01 --to 2026-04-01"),
  CANCEL("RUN", "Stop a run or a backfill, in whichever process it is.", "last"),
  SERVE("", "Run the jobs, and serve the console and the API.", "--port 8420"),
  ALERTS(
      "[list|send|retry|test|close|skip] [NAME]",
      "List open alerts and their messages, send those that wait, or test a channel.",
      "test oncall"),
  LS("", "List the project's nodes. Also called list.", "--select @orders --output name"),
  COMPILE("", "Write each node's SQL under target/compiled.", "--select orders"),
  PARSE("", "Read the project and report its mistakes.", "--target prod"),
  DEPS(
      "", "Install the packages that the project lists.", "--add-package dbt-labs/dbt_utils@1.3.0"),
  DOCS("generate", "Write the catalog's pages and dbt's JSON files.", "generate --no-compile"),
  CHECK("", "List what the project lacks before production.", "--target prod --warn-error"),
  COMPLETION("", "Print the script that completes commands in bash and zsh.", ""),
  JSON_SCHEMA("[weir|loads|contract]", "Print the JSON Schema of one of Weir's files.", "loads"),
  DEBUG("", "Check the project, packages, settings, lake and engine.", "--target prod"),
  CLEAN("", "Delete the project's clean-targets, and never the lake.", "--project-dir shop");

  private final String operand;
  private final String summary;
  private final String example;

  Verb(String operand, String summary, String example) {
    this.operand = operand;
    this.summary = summary;
    this.example = example;
  }

  static Optional<Verb> named(String word) {
    if (word.equals("list")) {
      return Optional.of(LS);
    }
    return List.of(values()).stream().filter(verb -> verb.word().equals(word)).findFirst();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether the command executes nodes. */
  private boolean runsNodes() {
    return switch (this) {
      case BUILD, RUN, TEST, SEED, SNAPSHOT, LOAD, REPLAY -> true;
      default -> false;
    };
  }

  Set<Flag> flags() {
    Set<Flag> flags = EnumSet.range(Flag.JSON, Flag.VERSION);
    if (this != INIT && this != COMPLETION && this != JSON_SCHEMA) {
      flags.addAll(EnumSet.range(Flag.PROJECT_DIR, Flag.NO_WRITE_JSON));
    }
    if (EnumSet.of(TAG, BRANCH, SQL, EXPORT, SHOW, SCHEMA, PROFILE, LINEAGE, TRACE)
        .contains(this)) {
      flags.add(Flag.AT);
    }
    if (EnumSet.of(BUILD, RUN, SNAPSHOT, LOAD, COMPILE, SHOW).contains(this)) {
      flags.add(Flag.SAMPLE);
    }
    if (EnumSet.of(BUILD, PLAN, COMPILE, SHOW).contains(this)) {
      flags.addAll(EnumSet.range(Flag.JOB, this == BUILD ? Flag.AGAIN : Flag.ZONE));
    }
    if (takesEngine()) {
      flags.add(Flag.ENGINE);
    }
    if (this == LOAD) {
      flags.addAll(Set.of(Flag.RELOAD, Flag.YES));
    }
    flags.addAll(ownFlags());
    return flags;
  }

  private boolean takesEngine() {
    return switch (this) {
      case RUN_OPERATION, BACKFILL, JOBS, SERVE, FORGET, MAINTAIN -> true;
      case PLAN, SQL, SHOW, SOURCE, LS, COMPILE, PARSE, DOCS, DEBUG -> true;
      default -> runsNodes();
    };
  }

  private Set<Flag> ownFlags() {
    return switch (this) {
      case INIT -> Set.of(Flag.EXAMPLE, Flag.SCALE, Flag.NEXT, Flag.SCHEMAS);
      case BUILD, RUN, SEED, SNAPSHOT, LOAD, REPLAY, PLAN -> EnumSet.range(Flag.SELECT, Flag.AFTER);
      case TEST -> EnumSet.range(Flag.SELECT, Flag.STORE_FAILURES);
      case APPROVE -> Set.of(Flag.FINDING, Flag.ONCE, Flag.RENAME, Flag.REASON);
      case REJECT -> Set.of(Flag.FILE, Flag.UNDO, Flag.REASON);
      case DECISIONS, SCHEMA -> Set.of();
      case SQL -> Set.of(Flag.FORMAT, Flag.RUN);
      case EXPORT -> EnumSet.range(Flag.TO, Flag.RUN);
      case DRILL -> Set.of(Flag.FAULT, Flag.COLUMN, Flag.CATEGORY);
      case PROFILE -> Set.of(Flag.HTML, Flag.RUN);
      case DIFF -> Set.of(Flag.SELECT, Flag.KEY, Flag.LIMIT);
      case TAG, BRANCH -> Set.of();
      case ROLLBACK -> Set.of(Flag.REJECT, Flag.REASON, Flag.YES);
      case RUNS -> Set.of(Flag.LIMIT, Flag.LOGS, Flag.FOLLOW);
      case AUDIT, ALERTS -> Set.of(Flag.LIMIT);
      case JOBS -> Set.of(Flag.FOR, Flag.AGAIN, Flag.ALL, Flag.REASON, Flag.LIMIT);
      case BACKFILL ->
          withSelection(
              Flag.JOB,
              Flag.FROM,
              Flag.TO,
              Flag.STEP,
              Flag.ZONE,
              Flag.AGAIN,
              Flag.THREADS,
              Flag.NO_REUSE,
              Flag.NO_CHECKS);
      case CANCEL -> Set.of();
      case LINEAGE -> Set.of(Flag.UPSTREAM, Flag.DOWNSTREAM, Flag.DEPTH);
      case TRACE -> Set.of(Flag.WHERE, Flag.STAGE, Flag.FORMAT, Flag.LIMIT);
      case LS -> withSelection(Flag.OUTPUT, Flag.OUTPUT_KEYS);
      case COMPILE ->
          withSelection(Flag.THREADS, Flag.FULL_REFRESH, Flag.EMPTY, Flag.INLINE, Flag.OUTPUT);
      case RETRY -> Set.of(Flag.THREADS, Flag.FULL_REFRESH);
      case RUN_OPERATION ->
          Set.of(
              Flag.ARGS,
              Flag.THREADS,
              Flag.NO_CHECKS,
              Flag.STATE,
              Flag.DEFER,
              Flag.DEFER_STATE,
              Flag.DEFER_TARGET,
              Flag.FAVOR_STATE);
      case IMPORT ->
          Set.of(Flag.SELECT, Flag.EXCLUDE, Flag.COMPARE, Flag.OVERWRITE, Flag.NO_CHECKS);
      case SHOW ->
          withSelection(Flag.THREADS, Flag.FULL_REFRESH, Flag.INLINE, Flag.OUTPUT, Flag.LIMIT);
      case SOURCE -> withSelection(Flag.THREADS, Flag.OUTPUT);
      case DOCS -> withSelection(Flag.THREADS, Flag.NO_COMPILE, Flag.EMPTY_CATALOG);
      case BACKUP -> Set.of();
      case SERVE -> EnumSet.range(Flag.HOST, Flag.TLS_KEY);
      case FORGET ->
          Set.of(
              Flag.COLUMNS,
              Flag.YES,
              Flag.DRY_RUN,
              Flag.REASON,
              Flag.REBUILD,
              Flag.RECEIPTS,
              Flag.RESUME);
      case RESTORE -> Set.of(Flag.YES);
      case MAINTAIN -> Set.of(Flag.KEEP, Flag.DRY_RUN, Flag.PRUNE, Flag.YES, Flag.RELOCATE);
      case CHECK, COMPLETION, JSON_SCHEMA, DEBUG, CLEAN -> Set.of();
      case DEPS -> EnumSet.range(Flag.UPGRADE, Flag.SOURCE);
      case PARSE -> Set.of(Flag.THREADS);
    };
  }

  private static Set<Flag> withSelection(Flag... others) {
    Set<Flag> flags = EnumSet.range(Flag.SELECT, Flag.FAVOR_STATE);
    flags.addAll(List.of(others));
    return flags;
  }

  /** The words that may follow the command, as help writes them; empty if there are none. */
  String operand() {
    return operand;
  }

  /** Whether that word is a fixed part of the command, as in {@code source freshness}. */
  public boolean hasSecondWord() {
    return !operand.isEmpty() && Character.isLowerCase(operand.charAt(0));
  }

  /** What a flag means for this command. A few mean several things. */
  String describe(Flag flag) {
    Optional<String> ofVersions = describeForVersions(flag);
    if (ofVersions.isPresent()) {
      return ofVersions.get();
    }
    if (flag == Flag.OUTPUT && this != LS) {
      return this == SOURCE
          ? "The file to write, in place of target/sources.json."
          : "text (default) or json.";
    }
    if (flag == Flag.YES && this == FORGET) {
      return "Erase without asking.";
    }
    if (flag == Flag.YES && this == RESTORE) {
      return "Replace a lake that is there without asking.";
    }
    if (flag == Flag.YES && this == MAINTAIN) {
      return "With --prune, drop them without asking.";
    }
    if (flag == Flag.LIMIT && this == TRACE) {
      return "How many rows of each stage to show. The default is 3.";
    }
    if (flag == Flag.FORMAT && this == EXPORT) {
      return "csv, parquet, excel, duckdb, json or arrow, if the name does not tell.";
    }
    return flag == Flag.LIMIT && this == SHOW
        ? "How many rows: 5 by default, and -1 for all."
        : flag.description();
  }

  private Optional<String> describeForVersions(Flag flag) {
    return Optional.ofNullable(
        switch (word() + " " + flag.word()) {
          case "backfill --to" -> "The date or time at which the range ends. It is left out.";
          case "jobs --limit" -> "How many firings of one job to show. The default is 10.";
          case "jobs --reason" -> "With pause: why, for whoever looks next.";
          case "sql --engine" -> "duckdb (default) or spark: where it runs, and whose SQL it is.";
          case "diff --select" -> "Only these tables and views.";
          case "diff --limit" -> "How many rows to show of each kind. The default is 5.";
          case "tag --at" -> "Tag the state at this run, tag or time, in place of the present.";
          case "branch --at" -> "Start the branch at this run, tag or time of main.";
          case "rollback --yes" -> "Also undo the later runs that built on it, without asking.";
          case "audit --limit" -> "How many entries to list. The default is 50.";
          case "alerts --limit" -> "How many messages to list. The default is 20.";
          case "audit --branch" -> "Only the entries of this branch.";
          default -> null;
        });
  }

  String summary() {
    return summary;
  }

  String example() {
    return ("weir " + word() + " " + example).strip();
  }
}
