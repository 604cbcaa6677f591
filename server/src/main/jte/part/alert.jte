@import dev.weir.base.Alert
@import dev.weir.server.console.view.Url
@param Alert alert
@if(alert.run() == null)${alert.title()}@else<a href="${Url.run(alert.run())}">${alert.title()}</a>@endif