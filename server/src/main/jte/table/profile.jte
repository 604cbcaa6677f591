@import dev.weir.ops.profile.Profile
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Part
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.TableView
@import dev.weir.server.report.Contents
@param Frame frame
@param Part<TableView, Profile> view
!{Profile profile = view.content();}
@template.table.frame(frame = frame, view = view.page(), tab = TableView.Tab.PROFILE, content = @`
  @if(profile == null)
    @template.part.pending(frame = frame, work = "Profiling the rows")
  @elseif(profile.rows() == 0)
    <section id="part" class="card">@template.part.empty(title = "It has no rows", content = @`There is nothing to profile yet.`)</section>
  @else
    <div id="part" class="stack">
      <p class="muted">
        @if(profile.rows() < Contents.MOST_PROFILED_ROWS)Of all ${Show.count(profile.rows(), "row")}.@else Of the first ${Show.number(profile.rows())} rows, which need not be typical. <code>weir profile</code> reads them all.@endif
      </p>
      <div class="thirds">@for(Profile.Summary column : profile.columns())@template.section.summary(column = column, rows = profile.rows())@endfor</div>
      !{Profile.Correlations correlations = profile.correlations();}
      @if(!correlations.columns().isEmpty())
        <section class="card">
          <header><h2>Correlations</h2><span class="muted small">Pearson's coefficient</span></header>
          <div class="scroll" tabindex="0" role="region" aria-label="Correlations"><table class="matrix">
            <thead><tr><td></td>@for(String name : correlations.columns())<th scope="col" class="number">${name}</th>@endfor</tr></thead>
            <tbody>
            @for(int row = 0; row < correlations.columns().size(); row++)
              <tr>
                <th scope="row">${correlations.columns().get(row)}</th>
                @for(Double value : correlations.matrix().get(row))
                  <td class="number" data-level="${value == null ? 0 : Math.round(value * 4)}">${value == null ? Show.NOTHING : Profile.Correlations.text(value)}</td>
                @endfor
              </tr>
            @endfor
            </tbody>
          </table></div>
          @if(!correlations.leftOut().isEmpty())<footer>Left out: ${Show.some(correlations.leftOut())}.</footer>@endif
        </section>
      @endif
    </div>
  @endif
`)
