@import dev.weir.server.console.view.Frame
@import gg.jte.Content
@param Frame frame
@param int seconds
@param Content content
<%-- With 0 seconds it has come to rest. --%>
<div id="live" class="stack" hx-get="${seconds > 0 ? frame.address() : null}" hx-trigger="${seconds > 0 ? "every " + seconds + "s" : null}" hx-select="#live" hx-select-oob="#fault" hx-swap="outerHTML">
  ${content}
</div>
