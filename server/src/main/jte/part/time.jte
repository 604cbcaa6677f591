@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import java.time.Instant
@param Frame frame
@param Instant time
@if(time == null)<span class="zero">${Show.NOTHING}</span>@else<time datetime="${time.toString()}" title="${Show.exact(time)}">${frame.when(time)}</time>@endif