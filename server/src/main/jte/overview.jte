@import dev.weir.jobs.JobStatus
@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.OverviewView
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@import dev.weir.server.report.Health
@import dev.weir.server.report.Overview
@import java.util.List
@param Frame frame
@param OverviewView view
!{Overview overview = view.overview();}
@template.layout(frame = frame, section = Section.OVERVIEW, title = (overview.troubles().isEmpty() ? "" : "(" + overview.troubles().size() + ") ") + "Overview", content = @`
@template.part.live(frame = frame, seconds = 3, content = @`
  <h1>Overview</h1>
  <nav class="tiles" aria-label="Tables by state">
    @for(Health.State state : List.of(Health.State.HELD, Health.State.FAILED, Health.State.STALE, Health.State.RUNNING, Health.State.FRESH, Health.State.UNBUILT))
      !{int tables = overview.in(state).size();}
      @if(tables > 0 || state != Health.State.UNBUILT)
        <a class="tile" href="${Url.of("catalog").with("state", Show.word(state)).text()}" data-tone="${tables == 0 ? "plain" : Show.tone(Show.word(state))}">
          <b>${Show.number(tables)}</b><span>${tables == 1 ? "table" : "tables"} ${Show.state(state)}</span>
        </a>
      @endif
    @endfor
  </nav>
  <div class="columns">
    <div class="stack">
      @for(JobStatus job : view.failedJobs())
        <p class="notice" data-tone="bad"><b>The job <a href="${Url.job(job.name())}">${job.name()}</a> has failed.</b> @template.part.said(text = Show.cut(job.waitsFor()))</p>
      @endfor
      @for(JobStatus job : view.overdueJobs())
        <p class="notice" data-tone="warn"><b>The job <a href="${Url.job(job.name())}">${job.name()}</a> is overdue.</b> It should publish within ${job.sla().within()} of being due.</p>
      @endfor
      @if(view.runs().isEmpty())
        <section class="card">@template.part.empty(title = "Nothing has run yet", content = @`Run <code>weir build</code> in the project's folder, or give weir.yml a job. This page follows along by itself.`)</section>
      @elseif(!overview.troubles().isEmpty())
        @template.overview.troubles(frame = frame, troubles = overview.troubles())
      @elseif(view.failedJobs().isEmpty() && view.overdueJobs().isEmpty())
        <p class="notice" data-tone="good"><b>Nothing is held, and nothing has failed.</b></p>
      @endif
      @if(!overview.running().isEmpty())
        <section class="card" data-tone="busy">
          <header><h2>Running</h2></header>
          <ul class="list">
            @for(Overview.Going going : overview.running())
              <li class="stack tight">
                <p class="row apart"><a href="${Url.run(going.run().id())}">@template.part.command(run = going.run())</a><span class="muted">for ${Show.span(going.run().startedAt(), frame.now())}</span></p>
                @template.part.progress(progress = going.progress())
              </li>
            @endfor
          </ul>
        </section>
      @endif
      @template.overview.sources(frame = frame, view = view)
      !{List<TableEntry> stale = overview.in(Health.State.STALE);}
      @if(!stale.isEmpty())
        <section class="card">
          <header><h2>Stale</h2>@if(stale.size() > 8)<a href="/catalog?state=stale">All ${Show.number(stale.size())}</a>@endif</header>
          <div id="stale" class="scroll"><table>
            <thead><tr><th scope="col">Table</th><th scope="col">Why</th><th scope="col">Changed</th></tr></thead>
            <tbody>
            @for(TableEntry table : stale.stream().limit(8).toList())
              <tr>
                <th scope="row" class="wraps"><a href="${frame.links().table(table.key())}">${table.name()}</a></th>
                <td class="wraps muted">@template.part.said(text = overview.of(table).reason())</td>
                <td>@template.part.time(frame = frame, time = table.changedAt())</td>
              </tr>
            @endfor
            </tbody>
          </table></div>
        </section>
      @endif
    </div>
    @template.overview.side(frame = frame, view = view)
  </div>
`)
`)
