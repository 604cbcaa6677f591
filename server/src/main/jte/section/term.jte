@import dev.weir.base.Finding
@import dev.weir.project.manifest.Bound
@import dev.weir.project.manifest.Term
@param Term term
<span class="chip">${term.label()}@for(Bound bound : term.bounds()), ${bound.text()}${term.unit() == Term.Unit.PERCENT ? "%" : ""}@endfor@if(term.severity() == Finding.Severity.WARN), only warns@endif</span>
