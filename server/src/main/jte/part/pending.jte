@import dev.weir.server.console.view.Frame
@param Frame frame
@param String work
<div id="part" class="card" hx-get="${frame.address()}" hx-trigger="load" hx-select="#part" hx-swap="outerHTML">
  <p class="empty" role="status"><span class="state" data-tone="busy">${work}</span></p>
</div>
