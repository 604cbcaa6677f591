@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.GraphView
@import dev.weir.server.console.view.Section
@param Frame frame
@param GraphView view
@template.layout(frame = frame, section = Section.GRAPH, title = view.part().isEmpty() ? "Graph" : "Graph of " + view.part(), content = @`
  <div class="row apart">
    <div>
      @if(!view.part().isEmpty())
        <p class="crumbs">
          <a href="${frame.links().of(Section.GRAPH)}">Graph</a>
          @for(int level = 1; level < view.path().size() - 1; level++)› <a href="${frame.links().group(view.path().get(level).key())}">${view.path().get(level).label()}</a> @endfor
        </p>
      @endif
      <h1>${view.part().isEmpty() ? "Graph" : view.part()}</h1>
    </div>
    @if(frame.isServed())
      <form class="row" action="/graph" role="search">
        <input type="search" name="table" list="tables" required autocomplete="off" aria-label="Centre on a table" placeholder="Centre on a table">
        <datalist id="tables">@for(TableEntry table : view.tables())<option value="${table.name()}"></option>@endfor</datalist>
        <button>Show</button>
        @if(view.focus() != null)<a class="button" href="${frame.links().table(view.focus().key())}">Open the table</a>@endif
      </form>
    @endif
  </div>
  <section class="card">
    @if(view.diagram().boxes().isEmpty())
      @template.part.empty(title = "The project has no tables yet", content = @`Put a query into models/, or a load into loads/.`)
    @else
      @template.part.graph(frame = frame, diagram = view.diagram(), leadsTo = "graph", look = "full")
    @endif
  </section>
`)
