package dev.weir.server.console.view;

import dev.weir.server.runs.RunPage;
import org.jspecify.annotations.Nullable;

/** One page of the runs. A null filter matches every run. */
public record RunsView(
    RunPage page,
    @Nullable String status,
    @Nullable String job,
    @Nullable String node,
    @Nullable String before) {

  public String address(@Nullable String otherStatus, @Nullable String otherBefore) {
    return Url.of("runs")
        .with("status", otherStatus)
        .with("job", job)
        .with("node", node)
        .with("before", otherBefore)
        .text();
  }
}
