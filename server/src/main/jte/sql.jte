@import dev.weir.server.catalog.Search
@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.SqlView
@import dev.weir.server.console.view.Url
@import dev.weir.server.sql.SqlRequest
@param Frame frame
@param SqlView view
!{SqlRequest request = view.request();}
@template.layout(frame = frame, section = Section.SQL, title = "SQL", content = @`
  <h1>SQL</h1>
  <div class="columns">
    <form class="stack tight" method="post" action="/sql" hx-post="/sql" hx-target="#part" hx-select="#part" hx-swap="outerHTML" hx-sync="this:drop">
      <textarea name="sql" rows="9" required autofocus spellcheck="false" aria-label="Query" placeholder="select count(*) from ${view.tables().isEmpty() ? "orders" : Show.sql(view.tables().get(0).relation())}">${request.sql()}</textarea>
      <div class="row apart">
        <div class="row">
          <button class="primary">Run</button>
          <span class="muted small resting"><kbd>Ctrl</kbd> <kbd>Enter</kbd> · It only reads.</span>
          <span class="state working" data-tone="busy">running</span>
        </div>
        @if(request.run() != null)
          <input type="hidden" name="run" value="${request.run()}">
          <p class="small">Reads what <a href="${Url.run(request.run())}">run ${request.run()}</a> staged. The rows of a delivery that it held are not in the tables.</p>
        @else
          <input name="at" value="${request.at()}" autocomplete="off" aria-label="As of a run, tag, branch or time" placeholder="As of: run, tag or time">
        @endif
      </div>
    </form>
    <section class="card shelf" aria-label="Tables">
      <header><input class="grow" type="text" data-filter autocomplete="off" aria-label="Find a table or a column" placeholder="Find a table or a column"></header>
      <div class="scroll mono">
        @for(TableEntry table : view.tables().stream().limit(200).toList())
          <details data-text="${Search.names(table)}">
            <summary>${Show.sql(table.relation())}</summary>
            @for(TableEntry.Field column : table.columns())@if(column.isStored())<p>${column.name()} <span class="muted">${column.type()}</span></p>@endif@endfor
          </details>
        @endfor
        <p id="no-match" class="muted" hidden="${!view.tables().isEmpty()}">${view.tables().isEmpty() ? "The lake has no table yet." : "No table matches."}</p>
      </div>
      @if(view.tables().size() > 200)<footer>The <a href="/catalog">catalog</a> has all ${Show.number(view.tables().size())}.</footer>@endif
    </section>
  </div>
  <div id="part" class="stack">
    @if(view.problem() != null)
      <div class="notice" data-tone="bad" role="alert">@template.part.problem(problem = view.problem())</div>
    @elseif(view.result() != null)
      @template.part.result(request = request, result = view.result())
    @endif
  </div>
`)
