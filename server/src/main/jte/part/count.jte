@import dev.weir.server.console.view.Show
@param long value
<td class="number ${value == 0 ? "zero" : ""}">${Show.number(value)}</td>
