package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.base.Decision;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.logs.LogEntry;
import dev.weir.lake.logs.RunProgress;
import dev.weir.server.Site;
import dev.weir.server.runs.Approval;
import dev.weir.server.runs.Rejection;
import dev.weir.server.runs.RunFilter;
import dev.weir.server.runs.RunPage;
import dev.weir.server.runs.Started;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Runs, the answers to holds, and the audit log. */
record RunsApi(Site site) {
  record Search(
      @JsonPropertyDescription("One or several, with commas between.") Set<RunStatus> status,
      @Nullable String job,
      @JsonPropertyDescription(
              "A node that the run built, or that was held, failed or had a finding.")
          @Nullable String node,
      @Nullable String user,
      @JsonPropertyDescription("The earliest start.") @Nullable Instant since,
      @JsonPropertyDescription("The start that is just too late.") @Nullable Instant until,
      @JsonPropertyDescription("The 'next' of the page before.") @Nullable String before,
      @JsonPropertyDescription(Paging.LIMIT) @Nullable Integer limit) {}

  /**
   * @param progress how far it has come, while it has no final record
   */
  record Log(List<LogEntry> entries, RunProgress progress) {}

  record Decisions(List<Decision> decisions) {}

  record AuditSearch(
      @JsonPropertyDescription("The 'next' of the page before.") @Nullable Long before,
      @JsonPropertyDescription(Paging.LIMIT) @Nullable Integer limit) {}

  record Audit(List<AuditEntry> entries, @Nullable Long next) {}

  void addTo(Routes routes) {
    routes
        .get("/runs", Search.class)
        .named("listRuns", "Runs, newest first.")
        .answers(RunPage.class, call -> site.runs().page(filter(call.input())));
    routes
        .get("/runs/{run}")
        .named("getRun", "A run with its nodes, ledgers and findings. 'last' is the newest.")
        .answers(RunRecord.class, call -> site.runs().find(call.caller(), call.path("run")));
    routes
        .get("/runs/{run}/log")
        .named("getRunLog", "A run's log, and the nodes that it is working on.")
        .answers(Log.class, this::log);
    routes
        .post("/runs/{run}/approve", Approval.class)
        .named("approveRun", "Accept a held delivery, and start the run that finishes the work.")
        .inBackground()
        .answers(
            Started.class,
            call -> site.actions().approve(call.caller(), call.path("run"), call.input()));
    routes
        .post("/runs/{run}/reject", Rejection.class)
        .named("rejectRun", "Refuse a held delivery, so that later ones flow.")
        .answers(
            Decisions.class,
            call ->
                new Decisions(
                    site.actions().reject(call.caller(), call.path("run"), call.input())));
    routes
        .post("/runs/{run}/retry")
        .named("retryRun", "Repeat the command of a run that was held or failed.")
        .inBackground()
        .answers(Started.class, call -> site.actions().retry(call.caller(), call.path("run")));
    routes
        .get("/decisions")
        .named("listDecisions", "What has been approved and rejected, oldest first.")
        .answers(
            Decisions.class,
            call -> new Decisions(site.lake().read(reading -> reading.lake().decisions().list())));
    routes
        .get("/audit", AuditSearch.class)
        .named(
            "listAudit", "Who published, approved, rolled back, merged and erased, newest first.")
        .answers(Audit.class, call -> audit(call.input()));
  }

  private Log log(Call<?> call) {
    RunRecord run = site.runs().find(call.caller(), call.path("run"));
    return new Log(
        site.runs().log(call.caller(), run),
        site.lake().read(reading -> reading.lake().logs().progress(run.id())));
  }

  private static RunFilter filter(Search search) {
    return new RunFilter(
        search.status(),
        search.job(),
        search.node(),
        search.user(),
        search.since(),
        search.until(),
        search.before(),
        Paging.limit(search.limit()));
  }

  private Audit audit(AuditSearch search) {
    int limit = Paging.limit(search.limit());
    long before = Objects.requireNonNullElse(search.before(), Long.MAX_VALUE);
    SortedMap<Long, AuditEntry> page =
        site.lake().read(reading -> reading.lake().audit().before(before, limit));
    return new Audit(List.copyOf(page.values()), page.size() < limit ? null : page.lastKey());
  }
}
