@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.RunView
@import dev.weir.server.console.view.Url
@import java.util.List
@param Frame frame
@param RunView view
!{List<String> deliveries = view.deliveries();}
<section class="card" data-tone="warn">
  <header>
    <h2>${deliveries.size() == 1 ? deliveries.get(0) + " is" : deliveries.size() + " deliveries are"} waiting for a decision</h2>
    <span class="muted small">${view.run().commit() == null ? "Nothing was published" : "Only the tables that passed were published"}</span>
  </header>
  @if(frame.mayAct())
    <form class="body stack tight" method="post" action="${Url.of("runs", view.run().id(), "approve").text()}" data-once data-deliberate>
      @if(deliveries.size() == 1)
        <input type="hidden" name="delivery" value="${deliveries.get(0)}">
      @else
        <div class="scroll tall stack tight">
          @for(String delivery : deliveries)<label class="tick"><input type="checkbox" name="delivery" value="${delivery}" checked>${delivery}</label>@endfor
        </div>
      @endif
      <div class="fields">
        <input class="grow" name="reason" maxlength="500" autocomplete="off" aria-label="Reason" placeholder="Reason, which is kept with the decision">
        @if(view.canRename())<input name="renames" autocomplete="off" aria-label="Renamed columns" placeholder="Renamed: old=new">@endif
        @if(view.canApprove())<button class="primary">Approve and publish</button>@endif
        @if(view.canReject())<button class="danger" formaction="${Url.of("runs", view.run().id(), "reject").text()}">Reject</button>@endif
      </div>
      <div class="row apart muted small">
        @if(view.canApprove())<label class="tick"><input type="checkbox" name="once">Only this once: the guards learn nothing from it</label>@endif
        @if(view.canReject())<span>A rejected delivery is passed over until it changes.</span>@endif
      </div>
    </form>
  @else
    <p class="body muted">An operator can approve or reject ${deliveries.size() == 1 ? "it" : "them"}.</p>
  @endif
</section>
