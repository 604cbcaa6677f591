@import dev.weir.cli.view.Words
@import dev.weir.ops.drill.DrillReport
@import dev.weir.ops.drill.PastDrill
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Section
@import dev.weir.server.console.view.Show
@import java.util.List
@import java.util.Map
@param Frame frame
@param List<PastDrill> view
@template.layout(frame = frame, section = Section.DRILLS, title = "Drills", content = @`
  <header class="stack tight">
    <h1>Drills</h1>
    <p class="muted">A drill puts everyday faults into a copy of a load's latest delivery, and shows what the pipeline does with them.</p>
  </header>
  !{List<String> loads = view.stream().map(drill -> drill.report().load()).toList();}
  @for(int index = 0; index < view.size(); index++)
    !{PastDrill drill = view.get(index); DrillReport report = drill.report(); DrillReport.Price price = report.price();}
    !{long missed = report.faults().stream().filter(trial -> trial.checksOn().outcome() == DrillReport.Outcome.MISSED).count();}
    <details class="card" open="${loads.indexOf(report.load()) == index}">
      <summary>
        ${report.load()}
        <span class="state" data-tone="${missed > 0 ? "bad" : "good"}">${missed} of ${Show.count(report.faults().size(), "fault")} missed</span>
        <span class="muted small light">@template.part.time(frame = frame, time = drill.time()), by ${drill.user()}</span>
      </summary>
      <div class="scroll"><table>
        <thead><tr><th scope="col">Fault</th><th scope="col">With checks off</th><th scope="col">With checks on</th></tr></thead>
        <tbody>
        @for(DrillReport.Trial trial : report.faults())
          <tr>
            <th scope="row" class="wraps">${Show.title(trial.fault())}<p class="muted small light">${trial.injected()}</p></th>
            <td class="wraps roomy">@template.part.trial(result = trial.checksOff())</td>
            <td class="wraps roomy">
              @template.part.trial(result = trial.checksOn())
              @if(trial.suggestion() != null)<p class="small">To catch it: @template.part.said(text = trial.suggestion())</p>@endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table></div>
      <footer class="stack tight">
        <p>
          The faults went into ${report.delivery()}, which has ${Show.count(report.rows(), "row")}. Served: ${Show.some(report.served())}.
          @if(!report.notInjected().isEmpty())Its rows give no opening for: ${String.join(", ", report.notInjected().stream().map(Show::word).toList())}.@endif
        </p>
        <p class="meta">
          <b>The price of the checks</b>
          <span>${Show.count(price.goodRowsBlocked(), "good row")} blocked</span>
          <span>${Show.count(price.rowsReprocessed(), "row")} reprocessed</span>
          <span>${Words.duration(Math.max(0, price.millisecondsAdded()))} added to a build</span>
          <span>${Show.count(price.falseHolds().size(), "false hold")} in ${Show.number(price.replayed())} replayed</span>
        </p>
        @for(Map.Entry<String, String> hold : price.falseHolds().entrySet())<p>${hold.getKey()} was held by ${hold.getValue()}.</p>@endfor
      </footer>
    </details>
  @else
    <section class="card">@template.part.empty(title = "No drill has been run", content = @`Run <code>weir drill</code> once a load has two deliveries. It changes no table, and its report is kept here.`)</section>
  @endfor
`)
