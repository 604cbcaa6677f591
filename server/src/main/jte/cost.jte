@import dev.weir.cli.view.Words
@import dev.weir.server.console.view.Chart
@import dev.weir.server.console.view.Charts
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.report.Costs
@import java.util.List
@param Frame frame
@param Costs view
!{Costs.Line total = view.total();}
@template.layout(frame = frame, section = Section.COST, title = "Cost", content = @`
  <h1>Cost</h1>
  <nav class="tabs" aria-label="Period">
    @for(int days : List.of(1, 7, 30, 90, 365))<a href="/cost?days=${days}" aria-current="${days == view.days() ? "page" : null}">${days == 1 ? "Today" : days + " days"}</a>@endfor
  </nav>
  @if(view.tables().isEmpty())
    <section class="card">@template.part.empty(title = "Nothing has been used", content = @`Each run adds its time and its bytes here.`)</section>
  @else
    <div class="tiles">
      @if(view.rates() != null)<p class="tile"><b>${Show.money(total.price(), view.rates().currency())}</b>cost, estimated</p>@endif
      <p class="tile"><b>${Words.duration(total.usage().milliseconds())}</b>of work, in ${Show.count(total.usage().steps(), "step")}</p>
      <p class="tile"><b>${Show.bytes(total.usage().bytesRead())}</b>read, estimated</p>
      <p class="tile"><b>${Show.bytes(total.usage().bytesWritten())}</b>written</p>
      <p class="tile"><b>${Show.bytes(total.storedBytes())}</b>stored now</p>
    </div>
    @if(view.days() > 1)
      !{Chart chart = Charts.of(view);}
      <section class="card"><header><h2>${chart.title()}</h2><span class="muted small">By day of UTC</span></header><div class="body">@template.part.chart(chart = chart, size = "low")</div></section>
    @endif
    @template.part.costs(frame = frame, costs = view, heading = "Owner", lines = view.owners())
    @template.part.costs(frame = frame, costs = view, heading = "Table", lines = view.tables())
    <p class="muted small">
      Time is that of a table's steps and tests, of which several run at once. Bytes read are the whole size of the lake's tables that a model reads, and so an upper bound; what tests and loads read is not counted. Storage leaves out past versions.
      @if(view.rates() == null)For prices, add <code>cost: {per_hour: 0.40, per_gb_month: 0.023}</code> to weir.yml.@else The cost takes storage to have been the same on every day.@endif
    </p>
  @endif
`)
