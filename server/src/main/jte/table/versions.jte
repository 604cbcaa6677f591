@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.TableView
@param Frame frame
@param TableView view
@template.table.frame(frame = frame, view = view, tab = TableView.Tab.VERSIONS, content = @`@template.section.versions(frame = frame, detail = view.detail())`)
