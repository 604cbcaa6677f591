@import dev.weir.base.Problem
@import java.util.List
@param Problem problem
<div class="stack tight">
  <p>@if(problem.location() != null)<code>${problem.location().toString()}</code> @endif@template.part.said(text = problem.message().lines().findFirst().orElse(""))</p>
  !{List<String> details = java.util.stream.Stream.concat(problem.message().lines().skip(1), problem.details().stream()).toList();}
  @if(!details.isEmpty())<pre class="code inset" tabindex="0">${String.join("\n", details).stripTrailing()}</pre>@endif
  @if(problem.hint() != null)<p class="muted">@template.part.said(text = problem.hint())</p>@endif
</div>
