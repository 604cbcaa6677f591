@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.TableView
@import dev.weir.server.console.view.Url
@import dev.weir.server.report.Health
@import gg.jte.Content
@param Frame frame
@param TableView view
@param TableView.Tab tab = null
@param Content content
!{TableEntry table = view.table();}
@template.layout(frame = frame, section = Section.CATALOG, title = table.name() + (tab == null || tab == TableView.Tab.ABOUT ? "" : ": " + Show.word(tab)), content = @`
  <header class="row apart">
    <div>
      <p class="crumbs"><a href="${frame.links().of(Section.CATALOG)}">Catalog</a> / ${table.folder()}</p>
      <div class="row">
        <h1>${table.name()}</h1>
        <span class="chip">${table.kind()}</span>
        @if(view.health() != null)@template.part.state(state = Show.state(view.health().state()))@endif
      </div>
    </div>
    @if(frame.isServed())
      <div class="row">
        @if(table.id() != null)<a class="button" href="${Url.of("runs").with("node", table.name()).text()}">Its runs</a>@endif
        @if(table.stored() != null && table.kind().equals("cube"))<a class="button" href="${Url.of("cubes", table.name()).text()}">Explore</a>@endif
        @if(table.stored() != null)<a class="button" href="${Url.of("sql").with("sql", "select *\nfrom " + Show.sql(table.relation()) + "\nlimit 100").text()}">Query it</a>@endif
      </div>
    @endif
  </header>
  @if(view.health() != null && view.health().run() != null)
    <p class="notice" data-tone="${Show.tone(Show.word(view.health().state()))}">
      <a href="${Url.run(view.health().run())}">Run ${view.health().run()}</a>
      ${view.health().state() == Health.State.RUNNING ? "is working on it." : view.health().state() == Health.State.HELD ? "holds a change to it." : "has failed on it."}
      @if(table.stored() != null)Readers see it as it was before.@endif
    </p>
  @elseif(view.health() != null && !view.health().reason().isEmpty())
    <p class="notice" data-tone="warn">@template.part.said(text = view.health().reason())</p>
  @endif
  @if(table.stored() != null && table.stored().problem() != null)<p class="notice" data-tone="bad">${table.stored().problem()}</p>@endif
  @if(frame.isServed())
    <nav class="tabs" aria-label="About the table">
      @for(TableView.Tab each : view.tabs())<a href="${view.address(each)}" aria-current="${each == tab ? "page" : null}">${Show.title(each)}</a>@endfor
    </nav>
  @endif
  ${content}
`)
