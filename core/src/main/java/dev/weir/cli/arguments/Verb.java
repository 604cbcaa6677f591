package dev.weir.cli.arguments;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Every command, in the order that help lists them. */
public enum Verb {
  INIT("[DIR]", "Write a small project that builds at once.", "shop"),
  BUILD("", "Run loads, seeds, models and all checks, then publish.", "--select +orders"),
  RUN("", "Run models and their tests, then publish.", "--select tag:nightly --exclude orders"),
  TEST("", "Run tests over the published tables.", "--select orders"),
  SEED("", "Load seeds and run their tests, then publish.", "--select countries"),
  LOAD("", "Load new files and run their tests, then publish.", "--select source:raw.orders"),
  APPROVE("[RUN]", "Accept a held delivery, and finish its run.", "last --rename town=city"),
  REJECT(
      "[RUN]",
      "Refuse a held delivery, so that later ones flow.",
      "--file landing/b.csv --reason \"sent twice\""),
  PLAN("", "Show what a build would do, and why.", "--select orders+"),
  SQL("QUERY", "Query the lake. It only reads.", "\"select * from raw.orders\" --format csv"),
  RUNS("[RUN]", "List recent runs, or show one.", "last --json"),
  LS("", "List the project's nodes. Also called list.", "--select @orders --output name"),
  COMPILE("", "Write each node's SQL under target/compiled.", "--select orders"),
  PARSE("", "Read the project and report its mistakes.", "--target prod");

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
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the command executes nodes. */
  public boolean runsNodes() {
    return switch (this) {
      case BUILD, RUN, TEST, SEED, LOAD -> true;
      case INIT, APPROVE, REJECT, PLAN, SQL, RUNS, LS, COMPILE, PARSE -> false;
    };
  }

  Set<Flag> flags() {
    Set<Flag> flags = EnumSet.range(Flag.JSON, Flag.VERSION);
    if (this != INIT) {
      flags.addAll(EnumSet.range(Flag.PROJECT_DIR, Flag.WARN_ERROR));
    }
    flags.addAll(
        switch (this) {
          case INIT -> Set.of();
          case BUILD, RUN, SEED, LOAD, PLAN -> EnumSet.range(Flag.SELECT, Flag.NO_REUSE);
          case TEST -> withSelection(Flag.THREADS, Flag.FAIL_FAST, Flag.NO_REUSE);
          case APPROVE -> Set.of(Flag.RENAME, Flag.REASON);
          case REJECT -> Set.of(Flag.FILE, Flag.REASON);
          case SQL -> Set.of(Flag.FORMAT, Flag.RUN);
          case RUNS -> Set.of(Flag.LIMIT);
          case LS -> withSelection(Flag.OUTPUT);
          case COMPILE ->
              Set.of(
                  Flag.SELECT,
                  Flag.EXCLUDE,
                  Flag.INDIRECT_SELECTION,
                  Flag.THREADS,
                  Flag.FULL_REFRESH);
          case PARSE -> Set.of(Flag.THREADS);
        });
    return flags;
  }

  private static Set<Flag> withSelection(Flag... others) {
    Set<Flag> flags = EnumSet.range(Flag.SELECT, Flag.INDIRECT_SELECTION);
    flags.addAll(List.of(others));
    return flags;
  }

  /** The one word that may follow the command, as help writes it; empty if there is none. */
  String operand() {
    return operand;
  }

  String summary() {
    return summary;
  }

  String example() {
    return "weir " + word() + " " + example;
  }
}
