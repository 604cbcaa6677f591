package dev.weir.benchmark.upkeep;

import dev.weir.base.Json;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Compares a lake that has had 5 small runs with one that has had 500, none of them expired. */
public final class UpkeepSuite implements Suite {
  private static final int FEW = 5;
  private static final long MANY = 500;

  /** A multiple of the runs between two compactions, so that each lake pays its share. */
  private static final int ROUNDS = 6;

  /** What one lake's timed rounds took together. */
  private static final class Costs {
    private final SmallRuns project;
    private Duration runs = Duration.ZERO;
    private Duration queries = Duration.ZERO;

    Costs(SmallRuns project) {
      this.project = project;
    }

    void addRound() throws IOException, InterruptedException {
      project.deliver();
      runs = runs.plus(project.weir().run("build").time());
      queries = queries.plus(query(project, project.answer(), "--branch", "main").time());
    }
  }

  @Override
  public String name() {
    return "upkeep";
  }

  @Override
  public List<String> head() {
    return List.of(
        "| Work | Runs before | Seconds | After 5 runs | Ratio |", "|---|--:|--:|--:|--:|");
  }

  @Override
  public List<Workload> workloads() {
    return List.of(new Workload("ageing", UpkeepSuite::compare));
  }

  private static void compare(Bench bench) throws Exception {
    for (long runs : bench.options().scales(MANY)) {
      SmallRuns young = new SmallRuns(bench.newProject(), bench.options().seed());
      SmallRuns old = new SmallRuns(bench.newProject(), bench.options().seed());
      young.age(FEW);
      old.age(1);
      String first =
          Json.tree(old.weir().run("runs", "last", "--json").output()).get("id").asText();
      String firstAnswer = old.answer();
      old.age(runs - 1);
      Costs before = new Costs(young);
      Costs after = new Costs(old);
      // In turns, so that whatever else the machine does falls on both.
      for (int round = 0; round < ROUNDS; round++) {
        before.addRound();
        after.addRound();
      }
      query(old, firstAnswer, "--at", first);
      bench.lines().accept(line("build", runs, after.runs, before.runs));
      bench.lines().accept(line("query", runs, after.queries, before.queries));
    }
  }

  private static Measurement query(SmallRuns project, String expected, String flag, String state)
      throws IOException, InterruptedException {
    Measurement query = project.weir().run("sql", SmallRuns.QUERY, "--format", "csv", flag, state);
    Answers.require("weir", expected, query.output().lines().skip(1).findFirst().orElse(""));
    return query;
  }

  private static String line(String work, long runs, Duration after, Duration before) {
    return String.format(
        Locale.ROOT,
        "| %s | %,d | %.2f | %.2f | %.2f |",
        work,
        runs,
        after.toMillis() / 1e3 / ROUNDS,
        before.toMillis() / 1e3 / ROUNDS,
        (double) after.toNanos() / before.toNanos());
  }
}
