@import dev.weir.cli.view.Words
@import dev.weir.server.runs.RunSummary
@param RunSummary run
@if(run.job() != null)job <b>${run.job()}</b>@else<span class="mono">${Words.command(run.arguments())}</span>@endif