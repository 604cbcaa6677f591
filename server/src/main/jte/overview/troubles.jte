@import dev.weir.base.Finding
@import dev.weir.base.RunStatus
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@import dev.weir.server.report.Overview
@import java.util.List
@param Frame frame
@param List<Overview.Trouble> troubles
<section class="card" data-tone="${troubles.stream().anyMatch(each -> each.run().status() == RunStatus.FAILED) ? "bad" : "warn"}">
  <header><h2>Needs attention</h2></header>
  <ul class="list">
    @for(Overview.Trouble trouble : troubles.stream().limit(20).toList())
      <li class="stack tight">
        <div class="row apart">
          <div class="row">
            @template.part.state(state = Show.word(trouble.run().status()))
            <h3>${trouble.nodes().isEmpty() ? "The run as a whole" : Show.some(trouble.nodes())}</h3>
            <span class="muted">@template.part.time(frame = frame, time = trouble.run().startedAt())@if(trouble.run().job() != null), job ${trouble.run().job()}@endif</span>
          </div>
          <a class="button" href="${Url.run(trouble.run().id())}">Review<span class="unseen"> run ${trouble.run().id()}</span></a>
        </div>
        @if(trouble.problem() != null)<p>${Show.cut(trouble.problem().message().lines().findFirst().orElse(""))}</p>@endif
        @for(Finding finding : trouble.findings().stream().limit(2).toList())
          <p><span class="chip">${finding.check()}</span> ${Show.cut(finding.message())}</p>
        @endfor
        @if(trouble.findings().size() > 2)<p class="muted">And ${Show.count(trouble.findings().size() - 2, "more finding")}.</p>@endif
      </li>
    @endfor
  </ul>
  @if(troubles.size() > 20)<footer>${Show.number(troubles.size() - 20)} older ones are among the <a href="/runs">runs</a>.</footer>@endif
</section>
