@import dev.weir.ops.cube.Pivot
@import dev.weir.ops.cube.Slice
@import dev.weir.server.console.view.Chart
@import dev.weir.server.console.view.CubeView
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Url
@import java.util.List
@import java.util.Map
@import java.util.Optional
@param Frame frame
@param CubeView view
!{Slice slice = view.slice(); Pivot pivot = view.pivot(); int measures = slice.measures().size();}
!{List<String> free = view.cube().dimensions().stream().filter(dimension -> !slice.fixed().containsKey(dimension)).toList();}
@template.layout(frame = frame, section = Section.CUBES, title = view.table().name(), content = @`
  <header class="row apart">
    <div><p class="crumbs"><a href="/cubes">Cubes</a></p><h1>${view.table().name()}</h1></div>
    <div class="row"><span class="muted small">Built @template.part.time(frame = frame, time = view.table().changedAt())</span><a class="button" href="${frame.links().table(view.table().key())}">Open the table</a></div>
  </header>
  <form class="card padded fields" action="${Url.of("cubes", view.table().name()).text()}">
    @for(Map.Entry<String, String> parameter : CubeView.parameters(slice.fixed()))<input type="hidden" name="${parameter.getKey()}" value="${parameter.getValue()}">@endfor
    @for(Map.Entry<String, List<String>> side : List.of(Map.entry("Rows", slice.rows()), Map.entry("Columns", slice.columns())))
      <fieldset>
        <legend>${side.getKey()}</legend>
        @for(int index = 0; index <= side.getValue().size() && index < Math.max(1, free.size()); index++)
          !{boolean isNew = index == side.getValue().size();}
          @template.part.choice(name = side.getKey().toLowerCase(java.util.Locale.ROOT), label = side.getKey() + ", dimension " + (index + 1), none = isNew && index > 0 ? "and…" : "none", options = free, chosen = isNew ? "" : side.getValue().get(index))
        @endfor
      </fieldset>
    @endfor
    @if(view.into() != null)
      <fieldset><legend>A row opens by</legend>@template.part.choice(name = "into", label = "A row opens by", options = slice.finer(view.cube()), chosen = view.into())</fieldset>
    @endif
    <fieldset>
      <legend>Measures</legend>
      @for(Map.Entry<String, String> measure : view.cube().measures().entrySet())
        <label class="tick" title="${measure.getValue()}"><input type="checkbox" name="measure" value="${measure.getKey()}" checked="${slice.measures().contains(measure.getKey())}">${measure.getKey()}</label>
      @endfor
    </fieldset>
    <button class="primary">Show</button>
    <a class="button" href="${view.swapped()}">Swap sides</a>
  </form>
  @if(!slice.fixed().isEmpty())
    <nav class="row" aria-label="Slice">
      <span class="muted">Only</span>
      @for(Map.Entry<String, Optional<String>> fixed : slice.fixed().entrySet())
        <a class="button" href="${view.upTo(fixed.getKey())}" title="Back to every ${fixed.getKey()}"><span class="muted light">${fixed.getKey()}</span> ${CubeView.label(java.util.Collections.singletonList(fixed.getValue().orElse(null)))} <span aria-hidden="true">×</span></a>
      @endfor
    </nav>
  @endif
  !{Optional<Chart> chart = view.chart();}
  @if(chart.isPresent())<section class="card"><header><h2>${chart.get().title()}</h2></header><div class="body">@template.part.chart(chart = chart.get())</div></section>@endif
  <section class="card">
    @if(pivot.lines().isEmpty() && pivot.total().isEmpty())
      @template.part.empty(title = "No row is in this slice", content = @`Take one of its values away.`)
    @else
      <div class="scroll" tabindex="0" role="region" aria-label="Totals"><table class="pivot">
        <thead>
        @if(!pivot.headings().isEmpty())
          <tr>
            <th scope="col">${String.join(" · ", slice.columns())}</th>
            @for(List<String> heading : pivot.headings())<th scope="colgroup" class="number first" colspan="${measures}"><a href="${view.under(heading)}">${CubeView.label(heading)}</a></th>@endfor
            <th scope="colgroup" class="number first" colspan="${measures}">All</th>
          </tr>
        @endif
        <tr>
          <th scope="col">${String.join(" · ", slice.rows())}</th>
          @for(int group = 0; group <= pivot.headings().size(); group++)@for(int index = 0; index < measures; index++)<th scope="col" class="number ${index == 0 ? "first" : ""}">${slice.measures().get(index)}</th>@endfor@endfor
        </tr>
        </thead>
        <tbody>
        @for(Pivot.Line line : pivot.lines())
          <tr>
            <th scope="row" class="wraps">@if(view.into() == null)${CubeView.label(line.key())}@else<a href="${view.inside(line)}" title="Split by ${view.into()}">${CubeView.label(line.key())}</a>@endif</th>
            @template.part.measures(line = line, measures = measures)
          </tr>
        @endfor
        </tbody>
        @if(pivot.total().isPresent())<tfoot><tr><th scope="row">All</th>@template.part.measures(line = pivot.total().get(), measures = measures)</tr></tfoot>@endif
      </table></div>
      <footer>@if(pivot.cut())<b>There are more rows or columns than these; narrow the slice.</b> @endif Each total is computed from the model's rows, so counts of distinct values and means are right at every level.</footer>
    @endif
  </section>
`)
