@import dev.weir.ops.drill.DrillReport
@import dev.weir.server.console.view.Show
@param DrillReport.Result result
@template.part.state(state = Show.word(result.outcome()))
@if(result.check() != null)<span class="small">by <b>${result.check()}</b> at ${result.node()}@if(result.lag().stages() != null && result.lag().stages() > 0), ${Show.count(result.lag().stages(), "stage")} after the load@endif</span>@endif
@for(DrillReport.Movement moved : result.moved().stream().limit(2).toList())
  <p class="muted small">
    ${moved.table()}: ${Show.number(moved.rowsChanged())} of ${Show.count(moved.rows(), "row")} wrong@if(moved.largest() != null), and <span title="${moved.largest().where()}">${moved.largest().column()} is ${Show.figure(moved.largest().wrong())}, not ${Show.figure(moved.largest().right())}</span>@endif
  </p>
@endfor
@if(result.moved().size() > 2)<p class="muted small">and ${Show.count(result.moved().size() - 2, "more table")}</p>@endif
@if(!result.warnings().isEmpty())<p class="muted small">Only warned: ${Show.some(result.warnings())}</p>@endif
