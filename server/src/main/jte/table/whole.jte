@import dev.weir.server.catalog.TableDetail
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.LineageView
@param Frame frame
@param LineageView view
<%-- On disk a table has one page, with every section that shows no value of a row. --%>
!{TableDetail detail = view.about().detail();}
@template.table.frame(frame = frame, view = view.about(), content = @`
  @template.section.about(frame = frame, view = view.about())
  @template.section.lineage(frame = frame, view = view)
  @if(detail.contract() != null || detail.constraints() != null)@template.section.contract(detail = detail)@endif
  @if(detail.table().stored() != null)@template.section.versions(frame = frame, detail = detail)@endif
  @template.section.code(detail = detail)
`)
