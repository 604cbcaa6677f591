package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.jobs.BackfillStatus;
import dev.weir.jobs.Cancelled;
import dev.weir.jobs.JobStatus;
import dev.weir.lake.alerts.Incident;
import dev.weir.lake.alerts.Message;
import dev.weir.lake.jobs.Firing;
import dev.weir.ops.alert.AlertDesk;
import dev.weir.run.Workspace;
import dev.weir.server.Site;
import dev.weir.server.jobs.JobDesk;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Jobs, backfills and alerts. */
record JobsApi(Site site) {
  record Latest(@JsonPropertyDescription(Paging.LIMIT) @Nullable Integer limit) {}

  record Pause(@Nullable String reason) {}

  record Occasion(
      @JsonPropertyDescription(
              "The time or the window to run for. By default, what the job is stuck at, or else the present.")
          @Nullable String time) {}

  record Range(
      @JsonPropertyDescription("A date or a time, as `weir backfill --from` takes it.") String from,
      @JsonPropertyDescription("As `weir backfill --to` takes it.") String to) {}

  record Trial(@JsonPropertyDescription("By default, every channel.") @Nullable String channel) {}

  record Deliveries(List<Message> messages) {}

  void addTo(Routes routes) {
    addJobs(routes, site.jobs());
    addAlerts(routes);
  }

  private static void addJobs(Routes routes, JobDesk jobs) {
    routes
        .get("/jobs")
        .named("listJobs", "The jobs, each with its state and its next firing.")
        .answers(JobDesk.JobList.class, call -> jobs.list(call.caller()));
    routes
        .get("/jobs/{job}", Latest.class)
        .named("getJob", "A job with its latest firings, its windows and its backfills.")
        .answers(
            JobDesk.JobDetail.class,
            call ->
                jobs.detail(call.caller(), call.path("job"), Paging.limit(call.input().limit())));
    routes
        .post("/jobs/{job}/run", Occasion.class)
        .named("runJob", "Run a job now, though it be paused, held or waiting.")
        .inBackground()
        .answers(
            Firing.class,
            call ->
                jobs.run(
                    call.caller(), call.path("job"), Optional.ofNullable(call.input().time())));
    routes
        .post("/jobs/{job}/pause", Pause.class)
        .named("pauseJob", "Start no further firing by itself.")
        .answers(
            JobStatus.class,
            call ->
                jobs.pause(
                    call.caller(),
                    call.path("job"),
                    Objects.requireNonNullElse(call.input().reason(), "")));
    routes
        .post("/jobs/{job}/resume")
        .named("resumeJob", "End a pause.")
        .answers(JobStatus.class, call -> jobs.resume(call.caller(), call.path("job")));
    routes
        .post("/jobs/{job}/backfill", Range.class)
        .named(
            "backfillJob",
            "Fill what is not yet published of a range. The same range again resumes it.")
        .inBackground()
        .answers(
            BackfillStatus.class,
            call ->
                jobs.backfill(
                    call.caller(), call.path("job"), call.input().from(), call.input().to()));
    routes
        .get("/backfills")
        .named("listBackfills", "The backfills with their progress, newest first.")
        .answers(JobDesk.BackfillList.class, call -> jobs.backfills(call.caller()));
    routes
        .post("/backfills/{backfill}/cancel")
        .named("cancelBackfill", "Stop a backfill.")
        .answers(Cancelled.class, call -> jobs.cancel(call.caller(), call.path("backfill")));
    routes
        .post("/runs/{run}/cancel")
        .named("cancelRun", "Stop a run wherever it is, or give up the firing that it left open.")
        .answers(Cancelled.class, call -> jobs.cancel(call.caller(), call.path("run")));
  }

  private void addAlerts(Routes routes) {
    routes
        .get("/alerts", Latest.class)
        .named("listAlerts", "The open alerts, and the newest messages of the outbox.")
        .answers(
            AlertDesk.Status.class,
            call -> site.alerts().status(call.caller(), Paging.limit(call.input().limit())));
    routes
        .post("/alerts/retry")
        .named("retryAlerts", "Try every message that waits or was given up.")
        .answers(Deliveries.class, call -> new Deliveries(AlertDesk.retry(workspace(call))));
    routes
        .post("/alerts/test", Trial.class)
        .named("testAlerts", "Send a trial, past the outbox.")
        .answers(
            Deliveries.class,
            call ->
                new Deliveries(
                    AlertDesk.test(workspace(call), Optional.ofNullable(call.input().channel()))));
    routes
        .post("/alerts/{alert}/close")
        .named("closeAlert", "End an open alert, so that it is not repeated.")
        .answers(Incident.class, call -> AlertDesk.close(workspace(call), call.path("alert")));
  }

  private Workspace workspace(Call<?> call) {
    return site.projects().workspace(call.caller());
  }
}
