package dev.weir.benchmark.serve;

import dev.weir.base.Json;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Times pages and the API under many clients, and a landed file's way to being published. */
public final class ServeSuite implements Suite {
  private static final long RUNS = 10_000;
  private static final int MODELS = 50;
  private static final int CLIENTS = 20;
  private static final int WARM_ROUNDS = 10;
  private static final int ROUNDS = 25;
  private static final int FILES = 20;
  private static final long POLL_MILLISECONDS = 20;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Each with a text that its answer must have. */
  private static final List<Target> TARGETS =
      List.of(
          new Target("/", "orders"),
          new Target("/runs", "copy-1"),
          new Target("/runs/last", "step_49"),
          new Target("/catalog", "step_49"),
          new Target("/catalog/main.step_7", "amount"),
          new Target("/graph", "step_49"),
          new Target("/jobs", "orders"),
          new Target("/cost", "step_7"),
          new Target("/api/runs", "copy-1"),
          new Target("/api/runs?status=held", "[]"),
          new Target("/api/runs/last", "step_49"),
          new Target("/api/tables", "step_7"),
          new Target("/api/jobs", "orders"),
          new Target("/iceberg/v1/namespaces/main/tables", "step_49"),
          new Target("/metrics", "weir_runs_total"));

  private record Target(String path, String text) {}

  private record Timing(Target target, long nanoseconds) {}

  @Override
  public String name() {
    return "serve";
  }

  @Override
  public List<String> head() {
    return List.of(
        "| Work | Runs before | Times | Median, ms | 95th percentile, ms | Slowest, ms |",
        "|---|--:|--:|--:|--:|--:|");
  }

  @Override
  public List<Workload> workloads() {
    return List.of(
        new Workload("requests", ServeSuite::requests),
        new Workload("arrival", ServeSuite::arrival));
  }

  private static void requests(Bench bench) throws Exception {
    for (long runs : bench.options().scales(RUNS)) {
      Shop shop = new Shop(bench.newProject(), MODELS, bench.options().seed());
      shop.age(runs);
      long start = System.nanoTime();
      try (RunningServer server = new RunningServer(shop.weir())) {
        server.get("/runs", RunningServer.OPERATOR);
        bench
            .lines()
            .accept(line("start, and a first page", runs, List.of(System.nanoTime() - start)));
        crowd(server, WARM_ROUNDS, bench.options().seed());
        List<Timing> timings = crowd(server, ROUNDS, bench.options().seed());
        for (Target target : TARGETS) {
          List<Long> own =
              timings.stream()
                  .filter(timing -> timing.target().equals(target))
                  .map(Timing::nanoseconds)
                  .toList();
          bench.lines().accept(line("`" + target.path() + "`", runs, own));
        }
      }
    }
  }

  /** Each client asks again as soon as it has its answer. Half of them are viewers. */
  private static List<Timing> crowd(RunningServer server, int rounds, long seed) throws Exception {
    List<Callable<List<Timing>>> clients = new ArrayList<>();
    for (int client = 0; client < CLIENTS; client++) {
      String token = client % 2 == 0 ? RunningServer.OPERATOR : RunningServer.VIEWER;
      Random random = new Random(seed + client);
      clients.add(() -> browse(server, token, rounds, random));
    }
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      List<Timing> timings = new ArrayList<>();
      for (Future<List<Timing>> client : threads.invokeAll(clients)) {
        timings.addAll(client.get());
      }
      return timings;
    } finally {
      threads.shutdownNow();
    }
  }

  private static List<Timing> browse(RunningServer server, String token, int rounds, Random random)
      throws IOException {
    List<Timing> timings = new ArrayList<>();
    List<Target> order = new ArrayList<>(TARGETS);
    for (int round = 0; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (Target target : order) {
        long start = System.nanoTime();
        String body = server.get(target.path(), token);
        timings.add(new Timing(target, System.nanoTime() - start));
        if (!body.contains(target.text())) {
          throw new IOException(target.path() + " does not have " + target.text());
        }
      }
    }
    return timings;
  }

  private static void arrival(Bench bench) throws Exception {
    for (long runs : bench.options().scales(RUNS)) {
      Shop shop = new Shop(bench.newProject(), 3, bench.options().seed());
      shop.age(runs);
      Random random = new Random(bench.options().seed());
      List<Long> waits = new ArrayList<>();
      try (RunningServer server = new RunningServer(shop.weir())) {
        server.get("/api/runs", RunningServer.OPERATOR);
        for (int file = 0; file < FILES; file++) {
          // So that files land at every point between two of the scheduler's looks.
          Thread.sleep(random.nextInt(1000));
          long start = System.nanoTime();
          shop.deliver();
          awaitRows(server, shop.rows());
          waits.add(System.nanoTime() - start);
        }
      }
      String counted =
          shop.weir().run("sql", "select count(*) from step_2", "--format", "csv").output();
      Answers.require(
          "weir", Long.toString(shop.rows()), counted.lines().skip(1).findFirst().orElse(""));
      bench.lines().accept(line("a landed file, until it is published", runs, waits));
    }
  }

  private static void awaitRows(RunningServer server, long rows)
      throws IOException, InterruptedException {
    Instant end = Instant.now().plus(PATIENCE);
    while (Json.tree(server.get("/api/tables?search=step_2", RunningServer.OPERATOR))
            .at("/tables/0/stored/rows")
            .asLong()
        != rows) {
      if (Instant.now().isAfter(end)) {
        throw new IOException(
            "The file was not published.\n" + server.get("/api/jobs", RunningServer.OPERATOR));
      }
      Thread.sleep(POLL_MILLISECONDS);
    }
  }

  private static String line(String work, long runs, List<Long> nanoseconds) {
    List<Long> sorted = nanoseconds.stream().sorted().toList();
    return String.format(
        Locale.ROOT,
        "| %s | %,d | %,d | %,.0f | %,.0f | %,.0f |",
        work,
        runs,
        sorted.size(),
        percentile(sorted, 50),
        percentile(sorted, 95),
        percentile(sorted, 100));
  }

  private static double percentile(List<Long> sorted, int percent) {
    return sorted.get((sorted.size() * percent + 99) / 100 - 1) / 1e6;
  }
}
