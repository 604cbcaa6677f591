@import dev.weir.cli.view.Words
@import dev.weir.server.runs.RunSummary
@param RunSummary run
@if(run.job() != null)<span title="A job">${run.job()}</span>@else<span class="mono">${Words.command(run.arguments())}</span>@endif