@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Url
@param Frame frame
@param Url address
@param String label
@param String about = ""
@param String look = "compact"
@if(frame.mayAct())<form method="post" action="${address.text()}" data-once><button class="${look}">${label}@if(!about.isEmpty())<span class="unseen"> ${about}</span>@endif</button></form>@endif
