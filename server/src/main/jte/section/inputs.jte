@import dev.weir.ops.lineage.LineageReport
@import dev.weir.server.catalog.Catalog
@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import java.util.List
@param Frame frame
@param Catalog catalog
@param List<LineageReport.Input> inputs
<ul class="plain">
  @for(LineageReport.Input input : inputs.stream().limit(12).toList())
    !{TableEntry table = catalog.find(input.table()).orElse(null);}
    <li>
      <a href="${table == null ? null : frame.links().column(table.key(), input.column())}">${table == null ? input.table() : table.name()}.<b>${input.column()}</b></a>
      <span class="muted small">${String.join(", ", input.influences().stream().map(Show::word).toList())}</span>
    </li>
  @else
    <li class="zero">${Show.NOTHING}</li>
  @endfor
  @if(inputs.size() > 12)<li class="muted small">and ${Show.number(inputs.size() - 12)} more</li>@endif
</ul>
