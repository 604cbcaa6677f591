package dev.weir.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import dev.weir.server.Client;
import dev.weir.server.Served;
import dev.weir.server.Stages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator does through the API, and how the metrics follow it. */
class OperatorTest {
  @TempDir Path project;

  @Test
  void aHeldDeliveryIsRetriedRejectedAndPassedOver() throws IOException {
    Stages.play("held", Weir.in(project));
    try (Served served = Served.start(project, "--vars", "{region: east}")) {
      Client operator = served.operator();
      assertThat(metrics(served))
          .contains(
              "weir_runs_open{status=\"held\"} 1.0",
              "weir_runs_total{job_name=\"\",status=\"held\"} 0.0",
              "weir_table_rows{table=\"raw.orders\"} 1.0");

      String again = operator.post("/api/runs/last/retry", Map.of()).json().get("run").asText();
      awaitStatus(served, again, "held");
      assertThat(operator.get("/api/runs/" + again).body())
          .contains("\"arguments\"")
          .doesNotContain("--vars");
      assertThat(
              operator
                  .post("/api/runs/" + again + "/reject", Map.of("reason", "wrong file"))
                  .json()
                  .at("/decisions/0/user")
                  .asText())
          .isEqualTo("token");
      Stages.write(project, "landing/3.csv", "id,town\n3,Linz\n4,Chur\n");
      assertThat(served.weir().run("build").code()).isZero();
      assertThat(operator.post("/api/runs/last/retry", Map.of()).status()).isEqualTo(409);

      assertThat(metrics(served))
          .contains(
              "weir_runs_open{status=\"held\"} 0.0",
              "weir_runs_total{job_name=\"\",status=\"held\"} 1.0",
              "weir_run_duration_seconds_count{job_name=\"\"} 2",
              "weir_load_rows_total{fate=\"inserted\",node=\"raw.orders\"} 2.0",
              "weir_table_rows{table=\"raw.orders\"} 3.0",
              "weir_outbox_messages{state=\"pending\"} 0.0");
    }
  }

  @Test
  void jobsAreRunPausedBackfilledAndCancelled() throws IOException {
    Stages.play("jobs", Weir.in(project));
    String stopped;
    try (Served served = Served.start(project)) {
      Client operator = served.operator();
      assertThat(
              operator
                  .post("/api/jobs/daily/pause", Map.of("reason", "a bad night"))
                  .json()
                  .get("waits_for")
                  .asText())
          .isEqualTo("Paused by token: a bad night");
      assertThat(metrics(served))
          .contains("weir_job_state{job_name=\"daily\",state=\"paused\"} 1.0");
      operator.post("/api/jobs/daily/resume", Map.of()).json();
      assertThat(
              operator
                  .post(
                      "/api/jobs/daily/backfill", Map.of("from", "2026-01-01", "to", "2026-01-03"))
                  .status())
          .isEqualTo(202);
      served.await("/api/backfills", all -> all.at("/backfills/0/state").asText().equals("done"));
      assertThat(operator.get("/api/jobs/daily").json().at("/windows/0/start").asText())
          .isEqualTo("2026-01-01T00:00:00Z");
      assertThat(operator.post("/api/jobs/dialy/run", Map.of()).body())
          .contains("node_not_found", "Did you mean 'daily'?");

      operator.post("/api/jobs/endless/run", Map.of()).json();
      String first =
          served
              .await("/api/runs?status=running&job=endless", page -> !page.get("runs").isEmpty())
              .at("/runs/0/id")
              .asText();
      served.await(
          "/api/runs/" + first + "/log",
          log -> log.at("/progress/running/0/name").asText().equals("endless"));
      assertThat(
              operator
                  .post("/api/runs/" + first + "/cancel", Map.of())
                  .json()
                  .get("effect")
                  .asText())
          .isEqualTo("stopping");
      awaitStatus(served, first, "failed");

      stopped = operator.post("/api/runs/" + first + "/retry", Map.of()).json().get("run").asText();
      assertThat(operator.post("/api/runs/" + first + "/retry", Map.of()).body())
          .contains("being repeated already");
    }
    JsonNode record = Json.tree(Weir.in(project).run("runs", stopped, "--json").output());
    assertThat(record.at("/problem/code").asText()).isEqualTo("cancelled");
    assertThat(record.get("finished_at").isNull()).isFalse();
  }

  private static void awaitStatus(Served served, String run, String status) {
    served.await("/api/runs/" + run, record -> record.get("status").asText().equals(status));
  }

  private static Stream<String> metrics(Served served) {
    return served.viewer().get("/metrics").body().lines();
  }
}
