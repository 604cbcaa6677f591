@import dev.weir.server.catalog.ColumnLinks
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.LineageView
@import dev.weir.server.console.view.Show
@param Frame frame
@param LineageView view
!{String key = view.about().table().key();}
<section id="lineage" class="card">
  <header>
    <h2>${view.column() == null ? "Lineage" : "Lineage of the column " + view.column()}</h2>
    @if(view.column() != null)<a href="${frame.links().lineage(key)}">Show the tables</a>@endif
  </header>
  @template.part.graph(frame = frame, diagram = view.diagram(), leadsTo = view.column() == null ? "lineage" : "column")
</section>
@if(view.columns() != null && !view.columns().columns().isEmpty())
  <section class="card">
    <header><h2>Column lineage</h2>@if(frame.isServed())<span class="muted small">Choose a column to follow it all the way</span>@endif</header>
    <div class="scroll"><table>
      <thead><tr><th scope="col">Column</th><th scope="col">Comes from</th><th scope="col">Goes into</th></tr></thead>
      <tbody>
      @for(ColumnLinks.Column column : view.columns().columns())
        <tr>
          <th scope="row" class="wraps">
            @if(frame.isServed())<a href="${frame.links().column(key, column.name())}">${column.name()}</a>@else${column.name()}@endif
            @if(!column.personal().isEmpty())<span class="chip" data-tone="warn" title="${Show.some(column.personal().stream().map(tag -> tag.table() + "." + tag.column()).toList())}">personal</span>@endif
          </th>
          <td class="wraps roomy">
            @template.section.inputs(frame = frame, catalog = view.about().catalog(), inputs = column.sources())
            @if(column.unknown() != null)<p class="small toned" data-tone="warn">There may be more: ${column.unknown()}.</p>@endif
          </td>
          <td class="wraps roomy">@template.section.inputs(frame = frame, catalog = view.about().catalog(), inputs = column.readers())</td>
        </tr>
      @endfor
      @if(!view.columns().rows().isEmpty())
        <tr><th scope="row" class="muted">Which rows it has</th><td class="wraps roomy">@template.section.inputs(frame = frame, catalog = view.about().catalog(), inputs = view.columns().rows())</td><td></td></tr>
      @endif
      </tbody>
    </table></div>
    @if(view.columns().unknown() != null)<footer>This may not be all, because ${view.columns().unknown()}.</footer>@endif
  </section>
@endif
