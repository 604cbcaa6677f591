@import dev.weir.ops.profile.Profile
@import dev.weir.server.console.view.Charts
@import dev.weir.server.console.view.Show
@param Profile.Summary column
@param long rows
!{Profile.Distribution distribution = column.distribution();}
<section class="card padded stack tight">
  <div class="row apart"><h2>${column.name()}</h2><span class="mono muted line">${column.type().toLowerCase(java.util.Locale.ROOT)}</span></div>
  <p class="meta small"><span>${Show.number(column.distinct())} distinct</span><span>${Show.percent((double) column.nulls() / rows)} null</span></p>
  @if(column.looksLike() != null)<p class="small toned" data-tone="warn">${column.looksLike().advice()}</p>@endif
  @if(distribution != null && column.distinct() > 5)
    @template.part.chart(chart = Charts.of(distribution), size = "low")
  @elseif(!column.top().isEmpty())
    <div class="frequent">
      @for(Profile.Frequency each : column.top())
        <span class="line" title="${Show.cut(each.value().text())}">${each.value().text().isEmpty() ? "''" : Show.cut(each.value().text())}</span>
        <meter value="${each.rows()}" max="${column.top().get(0).rows()}" aria-hidden="true"></meter>
        <span class="number muted">${Show.number(each.rows())}</span>
      @endfor
    </div>
  @elseif(column.min() == null && column.nulls() < rows)
    <p class="muted small">Its values are not shown.</p>
  @endif
  @if(distribution != null && column.distinct() > 1 && column.min() != null && column.max() != null)
    <dl class="facts small">
      <dt>Range</dt><dd>${column.min().text()} to ${column.max().text()}</dd>
      @if(column.distinct() > 5)
        @for(Profile.Quantile quantile : distribution.quantiles())@if(quantile.percent() == 50)<dt>Median</dt><dd>${quantile.value().text()}</dd>@endif@endfor
        <dt>Mean</dt><dd>${distribution.mean().text()}@if(distribution.deviation() != null) <span class="muted">± ${distribution.deviation().text()}</span>@endif</dd>
        @if(distribution.outliers().rows() > 0)<dt>Outliers</dt><dd>${Show.number(distribution.outliers().rows())}</dd>@endif
      @endif
      @if(distribution.notFinite() > 0)<dt>Not finite</dt><dd>${Show.number(distribution.notFinite())}</dd>@endif
    </dl>
  @endif
</section>
