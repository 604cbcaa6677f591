@import dev.weir.jobs.BackfillStatus
@import dev.weir.server.console.view.Firings
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.Show
@import dev.weir.server.console.view.Url
@import java.util.List
@param Frame frame
@param List<BackfillStatus> backfills
@if(!backfills.isEmpty())
  <section class="card">
    <header><h2>Backfills</h2></header>
    <ul class="list">
      @for(BackfillStatus backfill : backfills.stream().limit(20).toList())
        <li class="stack tight">
          <div class="row apart">
            <div class="row">@template.part.state(state = Show.word(backfill.state()))<h3>${backfill.job()}</h3><span>${Firings.slot(backfill.range(), backfill.zone())}</span></div>
            @if(backfill.state() != BackfillStatus.State.DONE && backfill.state() != BackfillStatus.State.STOPPED)
              @template.part.action(frame = frame, address = Url.of("backfills", backfill.id(), "cancel"), label = "Stop", about = "the backfill of " + backfill.job())
            @endif
          </div>
          <meter value="${backfill.done()}" max="${Math.max(1, backfill.pieces())}" aria-label="Pieces that are done"></meter>
          <p class="muted small">
            ${Show.number(backfill.done())} of ${Show.count(backfill.pieces(), "piece")} of ${backfill.step()}, begun by ${backfill.user()} @template.part.time(frame = frame, time = backfill.createdAt()).
            @if(backfill.current() != null)It is at ${Firings.slot(backfill.current().slot(), backfill.zone())}: @template.job.outcome(firing = backfill.current())@endif
            @if(backfill.state() == BackfillStatus.State.STOPPED)To start the same range again resumes it.@endif
          </p>
        </li>
      @endfor
    </ul>
  </section>
@endif
