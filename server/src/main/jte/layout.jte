@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import gg.jte.Content
@import java.util.List
@param Frame frame
@param Section section = null
@param String title
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  @if(frame.isServed())
    <meta name="htmx-config" content='{"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyCacheSize": 0, "attributesToSettle": []}'>
  @else
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src 'self' file:; base-uri 'none'">
  @endif
  <title>${title} · ${frame.project()} · Weir</title>
  <link rel="icon" href="${frame.links().asset("logo.svg")}">
  <link rel="stylesheet" href="${frame.links().asset("base.css")}">
  <link rel="stylesheet" href="${frame.links().asset("parts.css")}">
  <script src="${frame.links().asset("theme.js")}"></script>
  @if(frame.isServed())
    <script defer src="${frame.links().asset("htmx.min.js")}"></script>
  @endif
  @for(String script : List.of("chart.umd.min.js", "dagre.min.js", "charts.js", "graph.js", "console.js"))
    <script defer src="${frame.links().asset(script)}"></script>
  @endfor
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="rail">
  <div class="rail-inner">
    <a class="brand" href="${frame.links().of(Section.OVERVIEW)}">
      <img src="${frame.links().asset("logo.svg")}" alt="">
      <span><b title="${frame.project()}">${frame.project()}</b><span class="muted small">Weir · ${frame.target()}</span></span>
    </a>
    <nav aria-label="Sections">
      @for(Section each : frame.links().sections())
        @if(each.beginsGroup() && frame.isServed())<hr>@endif
        <a href="${frame.links().of(each)}" data-key="${each.key()}" aria-current="${each == section ? "page" : null}"><svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="${each.icon()}"/></svg>${each.label()}</a>
      @endfor
    </nav>
    <footer>
      @if(frame.isServed())
        <p class="muted small">${frame.caller().name()} · ${Show.word(frame.caller().role())}</p>
      @else
        <p class="muted small">Written on ${frame.when(frame.now())}</p>
      @endif
      <div class="row">
        <button class="quiet compact" type="button" data-command="theme">Theme</button>
        <button class="quiet compact" type="button" data-command="keys">Keys</button>
        @if(frame.isServed())
          <form method="post" action="/auth/logout"><button class="quiet compact">Sign out</button></form>
        @endif
      </div>
    </footer>
  </div>
</header>
<main id="main" class="stack" tabindex="-1">
  <p id="offline" class="notice" data-tone="bad" role="alert" hidden>The server does not answer, so this page may be out of date. It keeps trying.</p>
  <section id="fault" class="notice stack tight" data-tone="warn" hidden="${frame.brokenEdit() == null}">
    @if(frame.brokenEdit() != null)
      <h2>The project's files have a fault. The last good version keeps running.</h2>
      @if(frame.mayAct())@template.part.problem(problem = frame.brokenEdit())@endif
    @endif
  </section>
  ${content}
</main>
<dialog id="keys" aria-labelledby="keys-title">
  <form method="dialog" class="stack">
    <h2 id="keys-title">Keys</h2>
    <dl class="facts">
      <dt><kbd>/</kbd></dt><dd>Search</dd>
      @for(Section each : frame.links().sections())
        <dt><kbd>g</kbd> <kbd>${each.key()}</kbd></dt><dd>${each.label()}</dd>
      @endfor
      <dt><kbd>←</kbd> <kbd>→</kbd></dt><dd>Follow an arrow of a graph</dd>
      @if(frame.isServed())<dt><kbd>Ctrl</kbd> <kbd>Enter</kbd></dt><dd>Run the query</dd>@endif
      <dt><kbd>?</kbd></dt><dd>This list</dd>
    </dl>
    <button>Close</button>
  </form>
</dialog>
</body>
</html>
