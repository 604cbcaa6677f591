@import dev.weir.ops.diff.Difference
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Part
@import dev.weir.server.console.view.TableView
@param Frame frame
@param Part<TableView, Difference> view
@template.table.frame(frame = frame, view = view.page(), tab = TableView.Tab.VERSIONS, content = @`@template.part.difference(frame = frame, difference = view.content())`)
