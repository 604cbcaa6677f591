package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Ledger;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.Intake.Arrival;
import dev.weir.load.Intake.Displaced;
import dev.weir.load.LoadOutcome.Status;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Quarantine;
import dev.weir.load.settle.Settlement;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.write.WriteResult;
import java.util.ArrayList;
import java.util.List;

/** One run of one load, from any kind of source: read, type, settle, judge, write. */
final class LoadRun {
  private static final WriteResult UNWRITTEN = new WriteResult(0, 0, 0, 0, 0, 0);

  private final Bay bay;
  private final Intake intake;
  private final LoadDefinition load;
  private final RelationName table;
  private final Session session;
  private final Stage stage;
  private final Findings findings;
  private final LoadColumns columns;
  private final Quarantine quarantine;
  private final boolean exists;
  private final Stage.Mark start;
  private final List<Arrival> arrivals = new ArrayList<>();

  LoadRun(Bay bay, Intake intake) {
    this.bay = bay;
    this.intake = intake;
    this.load = bay.load();
    this.table = bay.table();
    this.session = bay.context().session();
    this.stage = bay.context().stage();
    this.findings = bay.findings();
    this.columns = bay.columns();
    this.exists = stage.find(table).isPresent();
    this.quarantine = new Quarantine(session, stage, Quarantine.nameFor(table));
    this.start = stage.mark(Loader.relations(table));
  }

  LoadOutcome run() {
    arrivals.addAll(intake.read());
    if (columns.names().isEmpty() && !findings.hold()) {
      throw intake.nothingYet().toException();
    }
    if (findings.hold() && arrivals.stream().allMatch(each -> each.slots().isEmpty())) {
      return outcome(Status.HELD, Ledger.EMPTY);
    }
    try {
      return arrivals.isEmpty() && exists && !bay.isRedefined()
          ? finish(bay.state().columns(), Ledger.EMPTY)
          : settle(BoundLoad.of(bay, intake.conventions()));
    } catch (WeirException failure) {
      stage.rollback(start);
      // A setting may name a column that only a held delivery has.
      if (findings.hold() && failure.problem().code() == ErrorCode.INVALID_CONFIG) {
        return outcome(Status.HELD, Ledger.EMPTY);
      }
      throw failure;
    }
  }

  private LoadOutcome settle(BoundLoad bound) {
    Settlement settlement = Settlement.of(session, bound.rows(), bound.keying());
    if (intake.describeUnreadable(settlement)) {
      settlement = Settlement.of(session, bound.rows(), bound.keying());
    }
    List<Arrival> sound = judgeUnreadable(settlement);
    TableUpdate update = new TableUpdate(load, table, bound.keying(), session, stage);
    List<String> key = bound.keying() == null ? List.of() : bound.keying().key();
    if (exists) {
      update.alter(columns.changesFor(bound.rows(), intake.bookkeeping()));
      if (!key.isEmpty() && !key.equals(bay.state().columns().key())) {
        update.requireDistinct(key);
      }
    }
    Displaced displaced = intake.displaced(sound, settlement);
    Bookkeeping bookkeeping =
        new Bookkeeping(
            arrivals.stream().map(each -> each.delivery().name()).toList(),
            bay.context().loadedAt(),
            intake.bookkeeping());
    if (findings.hold()) {
      stage.rollback(start);
      long quarantined = quarantine.write(settlement, bookkeeping, null);
      return outcome(Status.HELD, ledger(settlement, quarantined, UNWRITTEN));
    }
    WriteResult written =
        update.write(
            bookkeeping.added(bound.rows().names(), settlement.accepted()), displaced.rows());
    Ledger ledger =
        ledger(
            settlement,
            quarantine.write(settlement, bookkeeping, displaced.quarantined()),
            written);
    if (ledger.read() != ledger.accounted()) {
      stage.rollback(start);
      findings.unbalanced(ledger);
      return outcome(Status.HELD, ledger);
    }
    return finish(columns.memory(bound.rows(), key), ledger);
  }

  private LoadOutcome finish(ColumnMemory memory, Ledger ledger) {
    LoadState state = intake.finish(memory);
    if (!state.equals(bay.state()) || !arrivals.isEmpty()) {
      state.stage(stage, table);
    }
    boolean changed = !arrivals.isEmpty() || !state.definition().equals(bay.state().definition());
    return outcome(changed ? Status.LOADED : Status.NOTHING_NEW, ledger);
  }

  /** Reports each delivery's unreadable rows, and returns the deliveries that they do not hold. */
  private List<Arrival> judgeUnreadable(Settlement settlement) {
    List<Arrival> sound = new ArrayList<>(arrivals);
    if (settlement.unreadableCounts().isEmpty()) {
      return sound;
    }
    UnreadableRows.examples(session, settlement.unreadable())
        .forEach(
            (number, examples) -> {
              Arrival arrival = arrivals.get(number);
              Delivery delivery = arrival.delivery();
              long count = settlement.unreadableCounts().getOrDefault(number, 0L);
              boolean allowed =
                  intake.tolerates(load.tolerate(), settlement.unreadableCounts(), number)
                      || bay.answers().approval(delivery, Findings.UNREADABLE_ROWS).isPresent();
              findings.unreadableRows(
                  delivery,
                  allowed ? Severity.WARN : Severity.HOLD,
                  count,
                  intake.rows(number),
                  examples,
                  quarantine.rowsOf(delivery.name()));
              if (!allowed) {
                sound.remove(arrival);
              }
            });
    return sound;
  }

  private Ledger ledger(Settlement settlement, long quarantined, WriteResult written) {
    return new Ledger(
        arrivals.stream().mapToLong(each -> intake.rows(each.number())).sum(),
        settlement.filtered(),
        settlement.duplicate(),
        settlement.stale() + written.stale(),
        quarantined,
        written.inserted(),
        written.updated(),
        written.unchanged(),
        written.deleted(),
        written.removed());
  }

  private LoadOutcome outcome(Status status, Ledger ledger) {
    return new LoadOutcome(
        status, ledger, findings.all(), Loader.staged(stage, table), intake.notes());
  }
}
