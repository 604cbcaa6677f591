@import dev.weir.base.Ledger
@import dev.weir.base.NodeResult
@import dev.weir.server.console.view.RunView
@import dev.weir.server.console.view.Show
@import java.util.List
@param RunView view
@if(!view.ledgers().isEmpty())
  <section class="card">
    <header><h2>Ledger</h2><span class="muted small">Where each row that was read has gone</span></header>
    <div id="ledger" class="scroll" tabindex="0" role="region" aria-label="Ledger"><table>
      <thead><tr>
        <th scope="col">Table</th>
        @for(String heading : List.of("Read", "Filtered", "Duplicate", "Stale", "Quarantined", "Inserted", "Updated", "Unchanged", "Deleted"))<th scope="col" class="number">${heading}</th>@endfor
        <th scope="col">Balance</th>
      </tr></thead>
      <tbody>
      @for(NodeResult node : view.ledgers().stream().limit(view.limit()).toList())
        !{Ledger ledger = node.ledger();}
        <tr>
          <th scope="row" class="wraps">${node.name()}</th>
          @for(long rows : List.of(ledger.read(), ledger.filtered(), ledger.duplicate(), ledger.stale(), ledger.quarantined(), ledger.inserted(), ledger.updated(), ledger.unchanged(), ledger.deleted()))@template.part.count(value = rows)@endfor
          <td class="nowrap">
            @if(ledger.read() == ledger.accounted())<span class="toned" data-tone="good">adds up</span>@else<span class="toned" data-tone="warn">${Show.number(ledger.read() - ledger.accounted())} not written</span>@endif
            @if(ledger.replaced() > 0)<br><span class="muted small">${Show.count(ledger.replaced(), "stored row")} replaced</span>@endif
            @if(ledger.rejected() > 0)<br><span class="muted small">${Show.count(ledger.rejected(), "rejected row")} passed over</span>@endif
          </td>
        </tr>
      @endfor
      </tbody>
    </table></div>
  </section>
@endif
