@import dev.weir.lake.jobs.Firing
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@param Firing firing
@if(firing.run() == null)@template.part.state(state = Show.word(firing.state()))@else<a class="state" data-tone="${Show.tone(Show.word(firing.state()))}" href="${Url.run(firing.run())}" title="Run ${firing.run()}">${Show.word(firing.state())}</a>@endif