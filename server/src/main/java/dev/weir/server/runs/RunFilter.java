package dev.weir.server.runs;

import dev.weir.base.RunStatus;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which runs to list. A null matches every run.
 *
 * @param statuses empty for all
 * @param node one that the run built, or that was held, failed or had a finding
 * @param since the earliest start
 * @param until the start that is just too late
 * @param before the {@code next} of the page before
 */
public record RunFilter(
    Set<RunStatus> statuses,
    @Nullable String job,
    @Nullable String node,
    @Nullable String user,
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String before,
    int limit) {

  boolean matches(RunSummary run) {
    return (statuses.isEmpty() || statuses.contains(run.status()))
        && (job == null || job.equals(run.job()))
        && (user == null || user.equals(run.user()))
        && (since == null || !run.startedAt().isBefore(since))
        && (until == null || run.startedAt().isBefore(until))
        && (node == null
            || run.nodeNames().contains(node)
            || run.findings().stream().anyMatch(mark -> mark.node().equals(node)));
  }
}
