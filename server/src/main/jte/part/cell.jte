@import dev.weir.server.console.view.Show
@param String value
@param String look = null
@if(value == null)<td class="null ${look}">null</td>@elseif(value.length() > 50 || value.contains("\n"))<td class="${look}" title="${Show.cut(value)}">${Show.cut(value).replace('\n', '↵')}</td>@else<td class="${look}">${value}</td>@endif
