@import dev.weir.server.console.view.Show
@param String state
@if(!state.isEmpty())<span class="state" data-tone="${Show.tone(state)}">${state}</span>@endif
