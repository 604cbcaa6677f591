@import dev.weir.base.RunStatus
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.RunsView
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@import dev.weir.server.runs.RunSummary
@param Frame frame
@param RunsView view
@template.layout(frame = frame, section = Section.RUNS, title = "Runs", content = @`
  <div class="row apart">
    <h1>Runs@if(view.job() != null) of the job ${view.job()}@endif</h1>
    <form class="row" action="/runs" role="search">
      @if(view.status() != null)<input type="hidden" name="status" value="${view.status()}">@endif
      @if(view.job() != null)<input type="hidden" name="job" value="${view.job()}">@endif
      <input type="search" name="node" value="${view.node()}" placeholder="A table's whole name" aria-label="Only the runs that worked on this table">
      <button>Filter</button>
    </form>
  </div>
  <nav class="tabs" aria-label="Status">
    <a href="${view.address(null, null)}" aria-current="${view.status() == null ? "page" : null}">All</a>
    @for(RunStatus status : RunStatus.values())
      <a href="${view.address(Show.word(status), null)}" aria-current="${Show.word(status).equals(view.status()) ? "page" : null}">${Show.title(status)}</a>
    @endfor
  </nav>
  @template.part.live(frame = frame, seconds = view.before() == null ? 3 : 0, content = @`
    <section class="card">
      @if(view.page().runs().isEmpty())
        @if(view.status() == null && view.job() == null && view.node() == null)
          @template.part.empty(title = "Nothing has run yet", content = @`Runs of jobs and of the command line both show here. Start one with <code>weir build</code>.`)
        @else
          @template.part.empty(title = "No run matches", content = @`<a href="/runs">Show all runs</a>`)
        @endif
      @else
        <div id="runs" class="scroll"><table>
          <thead><tr><th scope="col">Run</th><th scope="col">Status</th><th scope="col">What</th><th scope="col">Steps</th><th scope="col">By</th><th scope="col">Started</th><th scope="col" class="number">Took</th></tr></thead>
          <tbody>
          @for(RunSummary run : view.page().runs())
            <tr>
              <th scope="row"><a class="mono nowrap" href="${Url.run(run.id())}">${run.id()}</a></th>
              <td>@template.part.state(state = Show.word(run.status()))</td>
              <td class="wraps"><span class="line">@template.part.command(run = run)</span></td>
              <td class="nowrap muted">${Show.counts(run)}</td>
              <td class="muted"><span class="line">${run.user()}</span></td>
              <td>@template.part.time(frame = frame, time = run.startedAt())</td>
              <td class="number">${run.finishedAt() == null ? Show.NOTHING : Show.span(run.startedAt(), run.finishedAt())}</td>
            </tr>
          @endfor
          </tbody>
        </table></div>
      @endif
    </section>
    <nav class="row" aria-label="Pages">
      @if(view.before() != null)<a class="button" href="${view.address(view.status(), null)}">Newest</a>@endif
      @if(view.page().next() != null)<a class="button" href="${view.address(view.status(), view.page().next())}">Older</a>@endif
    </nav>
  `)
`)
