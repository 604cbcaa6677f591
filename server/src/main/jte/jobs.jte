@import dev.weir.jobs.JobStatus
@import dev.weir.server.console.view.BoardView
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@import java.util.Objects
@param Frame frame
@param BoardView view
@template.layout(frame = frame, section = Section.JOBS, title = "Jobs", content = @`
  <h1>Jobs</h1>
  @template.part.live(frame = frame, seconds = 3, content = @`
    <section class="card">
      @if(view.list().jobs().isEmpty())
        @template.part.empty(title = "The project has no job", content = @`Add one to weir.yml, as in <code>jobs: [{name: nightly, when: {cron: "0 6 * * *"}}]</code>. The server takes it up at once.`)
      @else
        <div id="jobs" class="scroll"><table>
          <thead><tr><th scope="col">Job</th><th scope="col">State</th><th scope="col">Last</th><th scope="col">Next</th><th scope="col" class="number">In time</th><td></td></tr></thead>
          <tbody>
          @for(JobStatus job : view.list().jobs())
            <tr>
              <th scope="row" class="wraps roomy"><a href="${Url.job(job.name())}">${job.name()}</a><p class="muted small light">${job.trigger()}</p></th>
              <td class="wraps roomy">@template.part.state(state = Show.word(job.state()))@if(!job.waitsFor().isEmpty())<p class="muted small">@template.part.said(text = Show.cut(job.waitsFor()))</p>@endif</td>
              <td class="nowrap">
                @if(job.last() == null)<span class="zero">never</span>@else@template.job.outcome(firing = job.last()) <span class="muted small">@template.part.time(frame = frame, time = Objects.requireNonNullElse(job.last().publishedAt(), job.last().dueAt()))</span>@endif
              </td>
              <td>@template.part.time(frame = frame, time = job.next())</td>
              <td class="number">@if(job.sla() == null || job.sla().share() == null)<span class="zero">${Show.NOTHING}</span>@else<a href="/slas">${Show.percent(job.sla().share())}</a>@endif</td>
              <td><div class="row actions">
                @template.part.action(frame = frame, address = Url.of("jobs", job.name(), "run"), label = "Run now", about = job.name())
                @if(job.state() == JobStatus.State.PAUSED)
                  @template.part.action(frame = frame, address = Url.of("jobs", job.name(), "resume"), label = "Resume", about = job.name())
                @else
                  @template.part.action(frame = frame, address = Url.of("jobs", job.name(), "pause"), label = "Pause", about = job.name())
                @endif
              </div></td>
            </tr>
          @endfor
          </tbody>
        </table></div>
      @endif
    </section>
    @template.job.backfills(frame = frame, backfills = view.backfills())
  `)
`)
