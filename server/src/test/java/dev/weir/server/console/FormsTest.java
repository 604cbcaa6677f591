package dev.weir.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import dev.weir.server.Client;
import dev.weir.server.Served;
import dev.weir.server.Stages;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the console's forms do, and how its pages follow. */
class FormsTest {
  @TempDir Path project;

  @Test
  void aRejectionSettlesAHoldAndAnApprovalRenames() throws IOException {
    Stages.play("held", Weir.in(project));
    try (Served served = Served.start(project)) {
      Client operator = served.operator();
      assertThat(operator.get("/runs/last").body()).contains("name=\"renames\"");
      assertThat(operator.submit("/runs/last/approve", "reason=none").body())
          .contains("No delivery was chosen.");
      assertThat(
              operator.submit("/runs/last/approve", "delivery=landing/2.csv&renames=town").body())
          .contains("'town' is not a rename.");
      assertThat(served.viewer().submit("/runs/last/reject", "delivery=landing/2.csv").status())
          .isEqualTo(403);

      String held =
          follow(operator, "/runs/last/reject", "delivery=landing/2.csv&reason=wrong+file");
      assertThat(held)
          .contains("wrong file", "have been answered")
          .doesNotContain("Approve and publish");
      assertThat(operator.get("/").body()).contains("Nothing is held");

      Stages.write(project, "landing/3.csv", "id,place\n3,Linz\n");
      follow(operator, "/runs/last/retry", "");
      awaitLast(served, "held");
      assertThat(operator.get("/").body()).contains("Needs attention", "landing/3.csv");
      follow(operator, "/runs/last/approve", "delivery=landing/3.csv&renames=town%3Dplace");
      awaitLast(served, "published");
      assertThat(operator.get("/catalog/raw.orders/versions").body())
          .contains("renamed town to place");
    }
  }

  @Test
  void jobsArePausedBackfilledRunAndCancelled() throws IOException {
    Stages.play("jobs", Weir.in(project));
    try (Served served = Served.start(project)) {
      Client operator = served.operator();
      assertThat(follow(operator, "/jobs/daily/pause", "reason=a+bad+night"))
          .contains("Paused by token: a bad night");
      assertThat(follow(operator, "/jobs/daily/resume", "")).doesNotContain("Paused by");
      follow(operator, "/jobs/daily/backfill", "from=2026-01-01&to=2026-01-02");
      served.await("/api/backfills", all -> all.at("/backfills/0/state").asText().equals("done"));
      assertThat(operator.get("/jobs/daily").body())
          .contains("1 of 1 piece", "2026-01-01 to 2026-01-02");

      follow(operator, "/jobs/endless/run", "");
      served.await(
          "/api/runs/last/log",
          log -> log.at("/progress/running/0/name").asText().equals("endless"));
      assertThat(operator.get("/").body()).contains("Working on endless.");
      assertThat(operator.get("/runs/last").body())
          .contains("hx-trigger=\"every 1s\"", "Cancel the run");
      follow(operator, "/runs/last/cancel", "");
      awaitLast(served, "failed");
      assertThat(operator.get("/runs/last").body())
          .contains("The run stopped")
          .doesNotContain("hx-trigger");
    }
  }

  private static String follow(Client client, String action, String form) {
    Client.Reply reply = client.submit(action, form);
    assertThat(reply.status()).as(reply.body()).isEqualTo(303);
    return client.get(reply.header("Location")).body();
  }

  private static void awaitLast(Served served, String status) {
    served.await("/api/runs/last", run -> run.get("status").asText().equals(status));
  }
}
