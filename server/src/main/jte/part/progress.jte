@import dev.weir.lake.logs.RunProgress
@import dev.weir.server.console.view.Show
@param RunProgress progress
<div class="stack tight" data-tone="busy">
  <meter value="${progress.finished().size()}" max="${Math.max(1, progress.steps())}" aria-label="Steps that have ended"></meter>
  <p class="muted small">
    @if(progress.steps() == 0)
      Making its plan.
    @else
      ${Show.number(progress.finished().size())} of ${Show.count(progress.steps(), "step")} done.
      @if(!progress.running().isEmpty())Working on ${Show.some(progress.running().stream().map(RunProgress.Started::name).toList())}.@endif
    @endif
  </p>
</div>
