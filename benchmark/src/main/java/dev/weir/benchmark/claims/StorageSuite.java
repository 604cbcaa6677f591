package dev.weir.benchmark.claims;

import dev.weir.base.Folders;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import dev.weir.connectors.s3.SeaweedServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** The claims with their warehouse on S3, against the same on the local disk. */
public final class StorageSuite implements Suite {
  @Override
  public String name() {
    return "storage";
  }

  @Override
  public List<Workload> workloads() {
    return List.of(new Workload("s3", StorageSuite::run));
  }

  /** The cache has all that the first build wrote, since uploads go through it. */
  private static void run(Bench bench)
      throws IOException, InterruptedException, SQLException, ExecutionException {
    try (SeaweedServer server = new SeaweedServer(bench.newFolder())) {
      for (long rows : bench.options().scales(ClaimsSuite.USUAL_ROWS)) {
        Deliveries deliveries = Deliveries.in(bench.shared(), bench.options().seed(), rows);
        Contestant remote = WeirContestant.in(bench);
        Texts.write(
            remote.folder().resolve("weir.yml"),
            "lake: {warehouse: 's3://landing/lake-%d', storage: %s, cache: {path: cache}}"
                .formatted(rows, server.storage()));
        List<Contestant> both =
            List.of(remote, WeirContestant.in(bench).named("weir on a local disk"));
        ClaimsSuite.compete(bench, Step.FIRST_BUILD, deliveries, both);
        ClaimsSuite.compete(bench, Step.WEEK, deliveries, both);
        for (Contestant contestant : both) {
          Folders.delete(contestant.folder());
        }
      }
    }
  }
}
