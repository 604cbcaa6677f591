@import dev.weir.base.NodeResult
@import dev.weir.base.RunRecord
@import dev.weir.base.RunStatus
@import dev.weir.cli.view.Words
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.RunView
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@param Frame frame
@param RunView view
!{RunRecord run = view.run();}
@template.layout(frame = frame, section = Section.RUNS, title = Show.title(run.status()) + ": run " + run.id(), content = @`
@template.part.live(frame = frame, seconds = view.isRunning() ? 1 : 0, content = @`
  <header class="stack tight">
    <div class="row apart">
      <div class="row"><h1>Run ${run.id()}</h1><span id="status" role="status">@template.part.state(state = Show.word(run.status()))</span></div>
      <div class="row">
        @if(run.commit() != null || (view.isOpen() && !run.nodes().isEmpty()))
          <a class="button" href="${Url.of("runs", run.id(), "diff").text()}">${run.commit() == null ? "What it staged" : "What changed"}</a>
          <a class="button" href="${Url.of("sql").with("run", run.id()).text()}">Query it</a>
        @endif
        @if(frame.mayAct() && view.isOpen())
          <form method="post" action="${Url.of("runs", run.id(), "retry").text()}" data-once><button class="${view.questions().isEmpty() ? "primary" : null}">Retry</button></form>
        @elseif(frame.mayAct() && view.isRunning())
          <form method="post" action="${Url.of("runs", run.id(), "cancel").text()}" data-once><button class="danger">Cancel the run</button></form>
        @endif
      </div>
    </div>
    <p class="meta">
      @if(view.job() != null)<span>Job <a href="${Url.job(view.job())}">${view.job()}</a></span>@endif
      <span>${Show.exact(run.startedAt())}, by ${run.user()}</span>
      @if(run.finishedAt() != null)<span>Took ${Show.span(run.startedAt(), run.finishedAt())}</span>@elseif(view.isRunning())<span>For ${Show.span(run.startedAt(), frame.now())}</span>@endif
      <span><code>weir ${Show.cut(Words.command(run.arguments()))}</code></span>
      @if(!run.checked())<span class="chip" data-tone="warn">checks were skipped</span>@endif
    </p>
  </header>
  @if(view.isRunning())
    @template.part.progress(progress = view.progress())
  @elseif(view.isOpen() && !view.questions().isEmpty())
    @template.run.decision(frame = frame, view = view)
  @elseif(run.status() == RunStatus.HELD || run.status() == RunStatus.FAILED)
    <p class="notice" data-tone="${view.isOpen() ? Show.tone(Show.word(run.status())) : "plain"}">
      ${run.commit() == null ? "Nothing was published, and readers see the tables as they were." : "Only the tables that passed were published."}
      @if(!view.isOpen())
        A <a href="${Url.of("runs").with("job", view.job()).text()}">later run</a> has taken up its work.
      @elseif(view.findings().stream().anyMatch(shown -> shown.decision() != null))
        Its deliveries have been answered, and the next run acts on that.
      @elseif(run.status() == RunStatus.HELD)
        A failed test or contract cannot be approved: mend the data or the check, and retry.
      @endif
    </p>
  @endif
  @if(run.problem() != null)
    <section class="card" data-tone="bad"><header><h2>The run stopped</h2></header><div class="body">@template.part.problem(problem = run.problem())</div></section>
  @endif
  @for(NodeResult node : view.failures().stream().limit(view.limit()).toList())
    <section class="card" data-tone="bad"><header><h2>${node.name()} failed</h2></header><div class="body">@template.part.problem(problem = node.problem())</div></section>
  @endfor
  @for(RunView.Shown shown : view.findings())
    @if(shown.finding().holds())@template.run.finding(frame = frame, run = run, shown = shown)@endif
  @endfor
  @if(!view.diagram().boxes().isEmpty())
    <section class="card">
      <header><h2>Flow</h2><span class="muted small">The numbers on the arrows are rows</span></header>
      @template.part.graph(frame = frame, diagram = view.diagram())
    </section>
  @endif
  @for(RunView.Shown shown : view.findings())
    @if(!shown.finding().holds())@template.run.finding(frame = frame, run = run, shown = shown)@endif
  @endfor
  @if(run.findings().size() > view.findings().size())
    <p><a href="?all">Show all ${Show.count(run.findings().size(), "finding")}</a></p>
  @endif
  @template.run.ledger(view = view)
  @template.run.steps(frame = frame, view = view)
  @template.run.log(view = view)
`)
`)
