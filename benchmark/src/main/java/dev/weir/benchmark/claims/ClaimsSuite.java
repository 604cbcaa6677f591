package dev.weir.benchmark.claims;

import dev.weir.base.Folders;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Result;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads and models four years of claims, and then one more week of them. */
public final class ClaimsSuite implements Suite {
  static final long USUAL_ROWS = 20_000_000;

  @Override
  public String name() {
    return "claims";
  }

  @Override
  public List<Workload> workloads() {
    return List.of(
        workload("build", Step.FIRST_BUILD, Step.WEEK), workload("load", Step.LOAD, Step.UPSERT));
  }

  private static Workload workload(String name, Step first, Step week) {
    return new Workload(
        name,
        bench -> {
          for (long rows : bench.options().scales(USUAL_ROWS)) {
            Deliveries deliveries = Deliveries.in(bench.shared(), bench.options().seed(), rows);
            List<Contestant> contestants = contestants(bench, first);
            compete(bench, first, deliveries, contestants);
            compete(bench, week, deliveries, contestants);
            for (Contestant contestant : contestants) {
              Folders.delete(contestant.folder());
            }
          }
        });
  }

  /** Weir comes first. A memory cap is a test of Weir alone. */
  private static List<Contestant> contestants(Bench bench, Step first) throws IOException {
    if (!bench.options().memoryVariables().isEmpty()) {
      return List.of(WeirContestant.in(bench));
    }
    List<Contestant> contestants =
        new ArrayList<>(List.of(WeirContestant.in(bench), BareDuckDb.in(bench)));
    if (bench.options().dbt().isPresent()) {
      contestants.add(DbtContestant.of(bench.dbt(bench.newFolder())));
    }
    if (bench.options().spark().isPresent() && !first.buildsModels()) {
      contestants.add(SparkContestant.in(bench));
    }
    return contestants;
  }

  static void compete(Bench bench, Step step, Deliveries deliveries, List<Contestant> contestants)
      throws IOException, InterruptedException, SQLException {
    Map<String, String> expected = new HashMap<>(Map.of("claims", deliveries.expectedClaims(step)));
    List<Result.Peer> runs = new ArrayList<>();
    for (Contestant contestant : contestants) {
      deliveries.deliver(step, contestant.folder());
      runs.add(new Result.Peer(contestant.name(), contestant.run(step)));
      for (String table : step.tables()) {
        String answer = contestant.answer(step, table);
        Answers.require(
            contestant.name() + "'s " + table,
            expected.computeIfAbsent(table, unused -> answer),
            answer);
      }
    }
    Measurement weir = runs.remove(0).measurement();
    bench.results().accept(new Result(step.work, deliveries.rows(step), weir, runs));
    bench.options().requireWithinMemory(weir);
  }
}
