@import dev.weir.server.catalog.TableDetail
@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Markdown
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.TableView
@param Frame frame
@param TableView view
!{TableDetail detail = view.detail(); TableEntry table = view.table();}
<div class="columns">
  <div class="stack">
    @if(!table.description().isBlank())<section class="card padded prose">${Markdown.html(table.description())}</section>@endif
    <section class="card">
      <header><h2>Columns</h2></header>
      @if(table.columns().isEmpty())
        @template.part.empty(title = "No column is known", content = @`The lake does not have it, and no properties file describes it.`)
      @else
        <div class="scroll"><table>
          <thead><tr><th scope="col">Name</th><th scope="col">Type</th><th scope="col">Description</th></tr></thead>
          <tbody>
          @for(TableEntry.Field column : table.columns())
            <tr>
              <th scope="row" class="wraps"><a href="${frame.links().column(table.key(), column.name())}" title="Follow its lineage">${column.name()}</a></th>
              <td class="mono muted type">${column.type()}</td>
              <td class="wraps wide">
                @if(!column.description().isBlank())<div class="prose">${Markdown.html(column.description())}</div>@endif
                @if(column.personal() != null)<span class="chip" data-tone="warn">${column.personal()}</span>@endif
                @if(!column.isStored() && table.stored() != null)<span class="chip" data-tone="warn">described, but not in the table</span>@endif
                @for(TableDetail.Check check : detail.checks())@if(column.name().equalsIgnoreCase(check.column()))<span class="chip">${check.name()}</span> @endif@endfor
              </td>
            </tr>
          @endfor
          </tbody>
        </table></div>
      @endif
    </section>
    @if(!detail.checks().isEmpty())
      <section class="card">
        <header><h2>Tests and rules</h2></header>
        <div class="scroll"><table>
          <tbody>
          @for(TableDetail.Check check : detail.checks())
            <tr>
              <th scope="row" class="wraps">${check.name()}@if(check.column() != null) <span class="muted light">of ${check.column()}</span>@endif</th>
              <td class="muted nowrap">${check.kind()}</td>
              <td class="mono muted wraps">${check.detail()}</td>
              <td class="number">@template.part.state(state = view.outcome(check))</td>
            </tr>
          @endfor
          </tbody>
        </table></div>
      </section>
    @endif
  </div>
  <div class="stack">
    <section class="card padded" aria-label="Facts">
      <dl class="facts">
        <dt>Name</dt><dd><span class="mono">${table.key()}</span></dd>
        @if(table.rows() != null)<dt>Rows</dt><dd>${Show.number(table.rows())}</dd>@endif
        @if(table.quarantined() > 0)<dt>Set aside</dt><dd>${Show.count(table.quarantined(), "row")}</dd>@endif
        @if(table.stored() != null && table.stored().bytes() > 0)<dt>Size</dt><dd>${Show.bytes(table.stored().bytes())}</dd>@endif
        @if(table.changedAt() != null)<dt>Changed</dt><dd>@template.part.time(frame = frame, time = table.changedAt())</dd>@endif
        <dt>Owner</dt><dd>@if(table.owner() == null)<span class="muted">none</span>@else${table.owner()}@endif</dd>
        @if(detail.contract() != null)<dt>Contract</dt><dd>${detail.contract().title()}</dd>@endif
        @if(!table.tags().isEmpty())<dt>Tags</dt><dd>@for(String tag : table.tags())<span class="chip">${tag}</span> @endfor</dd>@endif
        @if(detail.file() != null)<dt>File</dt><dd><span class="mono" title="${detail.file()}">${detail.file().substring(detail.file().lastIndexOf('/') + 1)}</span></dd>@endif
      </dl>
    </section>
    @template.section.neighbours(frame = frame, title = "Reads", tables = view.catalog().parents(table))
    @template.section.neighbours(frame = frame, title = "Is read by", tables = view.catalog().children(table))
    @if(!detail.exposures().isEmpty())
      <section class="card padded stack tight">
        <h2>Is used in</h2>
        <ul class="plain">@for(TableDetail.Exposure exposure : detail.exposures())<li>${exposure.name()} <span class="muted">${exposure.owner()}</span></li>@endfor</ul>
      </section>
    @endif
  </div>
</div>
