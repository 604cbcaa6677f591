@import dev.weir.base.Problem
@import dev.weir.server.console.view.Frame
@param Frame frame
@param Problem view
!{String title = switch (view.code()) {
  case NOT_FOUND, NODE_NOT_FOUND, RUN_NOT_FOUND, STATE_NOT_FOUND -> "Not found";
  case STATE_EXPIRED -> "No longer kept";
  case FORBIDDEN -> "Not allowed";
  case INTERNAL_ERROR -> "Something went wrong";
  default -> "That did not work";
};}
@template.layout(frame = frame, title = title, content = @`
  <h1>${title}</h1>
  <div id="part" class="notice" data-tone="bad" role="alert">@template.part.problem(problem = view)</div>
  <div class="row"><a class="button" href="/">Go to the overview</a><a class="button" href="/catalog">Search the catalog</a></div>
`)
