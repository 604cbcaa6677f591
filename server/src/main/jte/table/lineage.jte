@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.LineageView
@import dev.weir.server.console.view.Part
@import dev.weir.server.console.view.TableView
@param Frame frame
@param Part<TableView, LineageView> view
@template.table.frame(frame = frame, view = view.page(), tab = TableView.Tab.LINEAGE, content = @`
  @if(view.content() == null)
    @template.part.pending(frame = frame, work = "Following the columns")
  @else
    <div id="part" class="stack">@template.section.lineage(frame = frame, view = view.content())</div>
  @endif
`)
