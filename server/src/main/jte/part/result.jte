@import dev.weir.cli.view.Words
@import dev.weir.server.console.view.Chart
@import dev.weir.server.console.view.Charts
@import dev.weir.server.console.view.Show
@import dev.weir.server.sql.SqlRequest
@import dev.weir.server.sql.SqlResult
@import java.util.List
@import java.util.Map
@import java.util.Optional
@param SqlRequest request
@param SqlResult result
!{Optional<Chart> chart = Charts.of(result);}
@if(chart.isPresent())
  <section class="card">
    <header>
      <h2>${chart.get().title()}</h2>
      <div class="row">@for(Chart.Type type : List.of(Chart.Type.BAR, Chart.Type.LINE))<button class="compact" type="button" data-chart-type="${Show.word(type)}">${Show.title(type)}s</button>@endfor</div>
    </header>
    <div class="body">@template.part.chart(chart = chart.get())</div>
  </section>
@endif
<section class="card">
  <header>
    <p role="status"><b>${result.truncated() ? "The first " : ""}${Show.count(result.rows().size(), "row")}</b> <span class="muted">in ${Words.duration(result.milliseconds())}</span></p>
    <form class="row" method="post" action="/sql/download">
      <input type="hidden" name="sql" value="${request.sql()}">
      <input type="hidden" name="run" value="${request.run()}">
      <input type="hidden" name="at" value="${request.at()}">
      <span class="muted small">Download${result.truncated() ? " all" : ""}</span>
      @for(Map.Entry<String, String> format : List.of(Map.entry("csv", "CSV"), Map.entry("xlsx", "Excel"), Map.entry("json", "JSON"), Map.entry("parquet", "Parquet")))
        <button class="compact" name="format" value="${format.getKey()}">${format.getValue()}</button>
      @endfor
    </form>
  </header>
  !{List<String> looks = result.columns().stream().map(column -> column.isNumber() ? "number" : "").toList();}
  <div class="scroll tall" tabindex="0" role="region" aria-label="Result"><table class="data">
    <thead><tr>@for(int index = 0; index < looks.size(); index++)<th scope="col" class="${looks.get(index)}">${result.columns().get(index).name()}<small>${Show.cut(result.columns().get(index).type().toLowerCase(java.util.Locale.ROOT))}</small></th>@endfor</tr></thead>
    <tbody>
    @for(List<String> row : result.rows())
      <tr>@for(int index = 0; index < looks.size(); index++)@template.part.cell(value = row.get(index), look = looks.get(index))@endfor</tr>
    @endfor
    </tbody>
  </table></div>
  @if(chart.isEmpty() && result.rows().size() > 1)<footer>For a chart, select a label first and then numbers.</footer>@endif
</section>
