@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Url
@import dev.weir.server.sql.Cubes
@import java.util.List
@import java.util.Map
@param Frame frame
@param List<Cubes.Entry> view
@template.layout(frame = frame, section = Section.CUBES, title = "Cubes", content = @`
  <h1>Cubes</h1>
  @if(view.isEmpty())
    <section class="card">@template.part.empty(title = "The project has no cube", content = @`A model with <code>materialized='cube'</code>, <code>dimensions</code> and <code>measures</code> can be sliced, pivoted and drilled into here.`)</section>
  @else
    <div class="thirds">
      @for(Cubes.Entry cube : view)
        <section class="card padded stack tight">
          <h2><a href="${Url.of("cubes", cube.name()).text()}">${cube.name()}</a></h2>
          <dl class="facts">
            <dt>Dimensions</dt><dd>@for(List<String> hierarchy : cube.hierarchies())<span class="chip">${String.join(" › ", hierarchy)}</span> @endfor</dd>
            <dt>Measures</dt><dd>@for(Map.Entry<String, String> measure : cube.measures().entrySet())<span class="chip" title="${measure.getValue()}">${measure.getKey()}</span> @endfor</dd>
          </dl>
        </section>
      @endfor
    </div>
  @endif
`)
