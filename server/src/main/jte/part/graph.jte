@import dev.weir.base.Json
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import dev.weir.server.graph.Diagram
@param Frame frame
@param Diagram diagram
@param String leadsTo = "table"
@param String look = ""
<div class="graph ${look}" data-arrows="${Json.write(diagram.arrows())}">
  <div class="graph-view" role="group" aria-label="Graph. The arrow keys move between its boxes.">
    <div class="graph-size"><div class="graph-plane">
      @for(Diagram.Box box : diagram.boxes())
        !{String address = switch (box.shape()) {
          case GROUP -> frame.links().group(box.key());
          case OUTSIDE -> null;
          case FOCUS -> frame.links().table(box.key());
          case TABLE -> switch (leadsTo) {
            case "graph" -> frame.links().around(box.key());
            case "lineage" -> frame.links().lineage(box.key());
            case "column" -> frame.links().column(box.key(), box.label());
            default -> frame.links().table(box.key());
          };
        };}
        <a class="box" href="${address}" tabindex="${address == null ? "-1" : null}" data-shape="${Show.word(box.shape())}" data-tone="${Show.tone(box.state())}" title="${box.label()}">
          <b>${box.label()}</b>
          <small>@if(!box.state().isEmpty())<span class="dot toned" data-tone="${Show.tone(box.state())}">${box.state()}</span> · @endif${box.detail()}</small>
        </a>
      @endfor
    </div></div>
  </div>
  <div class="graph-tools">
    <button class="compact" type="button" data-zoom="out" aria-label="Zoom out">−</button>
    <button class="compact" type="button" data-zoom="in" aria-label="Zoom in">+</button>
    <button class="compact" type="button" data-zoom="fit">Fit</button>
  </div>
</div>
@if(!diagram.note().isEmpty())<footer>${diagram.note()}</footer>@endif
