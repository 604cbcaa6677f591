@import dev.weir.base.Rows
@import dev.weir.ops.diff.Difference
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import java.util.List
@import java.util.Map
@param Frame frame
@param Difference difference
@if(difference == null)
  @template.part.pending(frame = frame, work = "Comparing the rows")
@else
  <div id="part" class="stack">
    <p class="muted">From ${difference.from()} to ${difference.to()}.</p>
    @for(Difference.Entry entry : difference.relations())
      !{Difference.ChangedRows rows = entry.rows();}
      <section class="card">
        <header>
          <div class="row"><h2>${entry.name()}</h2><span class="chip">${entry.kind()} ${Show.word(entry.fate())}</span></div>
          @if(entry.rowsBefore() != null || entry.rowsAfter() != null)<span class="muted">Rows: ${Show.number(entry.rowsBefore())} → ${Show.number(entry.rowsAfter())}</span>@endif
        </header>
        <div class="body stack">
          @if(entry.fate() != Difference.Fate.CHANGED)<p class="muted">Only one of the two states has it.</p>@endif
          @if(!entry.schema().isEmpty())<ul class="plain">@for(String change : entry.schema())<li><code>${change}</code></li>@endfor</ul>@endif
          @if(rows != null)
            <p class="meta">
              <b class="toned" data-tone="good">${Show.number(rows.added())} added</b>
              <b class="toned" data-tone="bad">${Show.number(rows.removed())} removed</b>
              @if(rows.key().isEmpty())<span>No key is known, so whole rows were compared.</span>@else<b class="toned" data-tone="warn">${Show.number(rows.changed())} changed</b><span>by ${String.join(", ", rows.key())}</span>@endif
              @for(Map.Entry<String, Long> column : rows.columns().entrySet())<span class="chip">${column.getKey()}: ${Show.number(column.getValue())}</span>@endfor
            </p>
            @for(Map.Entry<String, Rows> examples : List.of(Map.entry("Added", rows.addedExamples()), Map.entry("Removed", rows.removedExamples()), Map.entry("Changed", rows.changedExamples())))
              @if(!examples.getValue().values().isEmpty())
                <div class="stack tight"><p class="muted small">${examples.getKey()}, for example</p>@template.part.rows(rows = examples.getValue(), label = examples.getKey() + " rows")</div>
              @endif
            @endfor
          @endif
          @for(String note : entry.notes())<p class="muted">${note}</p>@endfor
        </div>
      </section>
    @else
      <section class="card">@template.part.empty(title = "No difference", content = @`Both states have the same rows and columns.`)</section>
    @endfor
  </div>
@endif
