package dev.weir.benchmark.claims;

import dev.weir.base.Folders;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** The claims with {@code --engine spark}, against hand-written SQL on the same Connect server. */
public final class SparkSuite implements Suite {
  private static final long USUAL_ROWS = 8_000_000;

  /** Enough for the server to load and compile what both contestants use. */
  private static final long WARMING_ROWS = 200_000;

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public List<Workload> workloads() {
    return List.of(new Workload("connect", SparkSuite::run));
  }

  private static void run(Bench bench)
      throws IOException, InterruptedException, SQLException, ExecutionException {
    try (ConnectServer server = new ConnectServer(bench.newFolder())) {
      Deliveries few = Deliveries.in(bench.shared(), bench.options().seed(), WARMING_ROWS);
      for (Contestant contestant : contestants(bench, server, WARMING_ROWS)) {
        for (Step step : List.of(Step.FIRST_BUILD, Step.WEEK)) {
          few.deliver(step, contestant.folder());
          contestant.run(step);
        }
      }
      for (long rows : bench.options().scales(USUAL_ROWS)) {
        Deliveries deliveries = Deliveries.in(bench.shared(), bench.options().seed(), rows);
        List<Contestant> both = contestants(bench, server, rows);
        ClaimsSuite.compete(bench, Step.FIRST_BUILD, deliveries, both);
        ClaimsSuite.compete(bench, Step.WEEK, deliveries, both);
        for (Contestant contestant : both) {
          Folders.delete(contestant.folder());
        }
      }
    }
  }

  private static List<Contestant> contestants(Bench bench, ConnectServer server, long rows)
      throws IOException {
    WeirContestant weir = WeirContestant.in(bench);
    Texts.write(weir.folder().resolve("weir.yml"), "spark: {remote: '" + server.remote() + "'}");
    return List.of(
        weir.with("--engine", "spark"), SparkSqlContestant.in(bench, server.remote(), rows));
  }
}
