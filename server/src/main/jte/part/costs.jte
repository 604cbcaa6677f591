@import dev.weir.cli.view.Words
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import dev.weir.server.report.Costs
@import java.util.List
@param Frame frame
@param Costs costs
@param String heading
@param List<Costs.Line> lines
!{boolean isPriced = costs.rates() != null; boolean hasOwners = lines.stream().anyMatch(line -> line.owner() != null);}
<section class="card">
  <header><h2>By ${heading.toLowerCase(java.util.Locale.ROOT)}</h2></header>
  <div class="scroll" tabindex="0" role="region" aria-label="Cost of each ${heading}"><table>
    <thead><tr>
      <th scope="col">${heading}</th>@if(hasOwners)<th scope="col">Owner</th>@endif
      @for(String name : List.of("Steps", "Time", "Read, est.", "Written", "Stored"))<th scope="col" class="number">${name}</th>@endfor
      @if(isPriced)<th scope="col" class="number">Cost, est.</th>@endif
      <th scope="col">Share of ${isPriced ? "cost" : "time"}</th>
    </tr></thead>
    <tbody>
    @for(Costs.Line line : lines.stream().limit(200).toList())
      <tr>
        <th scope="row" class="wraps">@if(line.key() == null)${line.name()}@else<a href="${frame.links().table(line.key())}">${line.name()}</a>@endif</th>
        @if(hasOwners)<td class="muted">${line.owner()}</td>@endif
        @template.part.count(value = line.usage().steps())
        <td class="number">${Words.duration(line.usage().milliseconds())}</td>
        @for(long bytes : List.of(line.usage().bytesRead(), line.usage().bytesWritten(), line.storedBytes()))<td class="number">${Show.bytes(bytes)}</td>@endfor
        @if(isPriced)<td class="number">${Show.money(line.price(), costs.rates().currency())}</td>@endif
        !{double share = isPriced ? line.price() / Math.max(Double.MIN_NORMAL, costs.total().price()) : line.usage().milliseconds() / Math.max(1.0, costs.total().usage().milliseconds());}
        <td class="bar"><meter value="${Math.round(1000 * share)}" max="1000" title="${Show.percent(share)}"></meter></td>
      </tr>
    @endfor
    </tbody>
  </table></div>
  @if(lines.size() > 200)<footer>The first 200 of ${Show.number(lines.size())}. The sums above cover them all.</footer>@endif
</section>
