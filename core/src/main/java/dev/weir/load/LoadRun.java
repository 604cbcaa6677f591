package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Ledger;
import dev.weir.base.Phrases;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.Intake.Arrival;
import dev.weir.load.Intake.Displaced;
import dev.weir.load.LoadOutcome.Status;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Bookkeeping.Receipt;
import dev.weir.load.settle.Quarantine;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.Keying;
import dev.weir.write.SchemaChange;
import dev.weir.write.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private final boolean exists;
  private final Stage.Mark start;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, Long> filled = new TreeMap<>();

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
    this.start = stage.mark(Loader.relations(table));
  }

  LoadOutcome run() {
    GuardGate guards = new GuardGate(bay);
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
          : settle(guards, BoundLoad.of(bay, intake.conventions(), filled::put));
    } catch (WeirException failure) {
      stage.rollback(start);
      // A setting may name a column that only a held delivery has.
      if (findings.hold() && failure.problem().code() == ErrorCode.INVALID_CONFIG) {
        return outcome(Status.HELD, Ledger.EMPTY);
      }
      throw failure;
    }
  }

  private LoadOutcome settle(GuardGate guards, BoundLoad bound) {
    Bookkeeping bookkeeping =
        new Bookkeeping(
            session.loadDialect(), receipts(), bay.context().loadedAt(), intake.bookkeeping());
    Quarantine quarantine = bay.quarantine();
    TypedRows rows = bound.rows();
    Keying keying = bound.keying();
    Optional<String> outdated = bookkeeping.superseded();
    Supplier<Settlement> settling =
        () -> Settlement.of(session, rows, keying, bound.deletion(), outdated);
    Settlement unnumbered = settling.get();
    Settlement settlement = intake.describeUnreadable(unnumbered) ? settling.get() : unnumbered;
    List<Arrival> sound = new Judge(bay, intake, arrivals, quarantine).sound(bound, settlement);
    TableUpdate update =
        new TableUpdate(
            load,
            new FormerNames(bay.context().embedded(), columns),
            table,
            keying,
            session,
            stage,
            bay.context().loadedAt());
    EngineFit fit = new EngineFit(load, table, bay.context());
    if (exists) {
      List<SchemaChange> changes = fit.plain(columns.changesFor(rows, intake.bookkeeping()));
      fit.asPlainTypes(rows.columns(), () -> update.alter(changes));
    }
    Displaced displaced = intake.displaced(sound, settlement);
    guards.inspect(bound, intake, arrivals);
    WriteResult written =
        guards
            .whileJudging(
                () -> {
                  String added = bookkeeping.added(rows.names(), settlement.accepted(), keying);
                  String removal = ReplayIntake.withReplayed(displaced.rows(), bay);
                  return fit.asPlainTypes(
                      rows.columns(), () -> update.write(added, deletion(), removal));
                })
            .orElse(null);
    if (written == null) {
      stage.rollback(start);
      long quarantined = quarantine.write(settlement, rows, bookkeeping, null);
      return outcome(Status.HELD, ledger(settlement, quarantined, UNWRITTEN));
    }
    Ledger ledger =
        ledger(
            settlement,
            quarantine.write(settlement, rows, bookkeeping, displaced.quarantined()),
            written);
    if (ledger.read() != ledger.accounted()) {
      stage.rollback(start);
      findings.unbalanced(ledger);
      return outcome(Status.HELD, ledger);
    }
    if (keying != null) {
      quarantine.supersede(settlement, rows, bookkeeping, keying);
    }

    guards.remember();
    filled.forEach(
        (name, count) ->
            notes.add(
                "Filled %s in '%s' with its default."
                    .formatted(Phrases.count(count, "null"), name)));
    notes.addAll(Edits.leftAsTheyAre(load, bay.state().columns().settings()));
    return finish(columns.memory(rows, bay.raw(), Edits.settings(load)), ledger);
  }

  private List<Receipt> receipts() {
    Map<Integer, String> delimiters = intake.conventions().delimiters();
    return arrivals.stream()
        .map(
            each ->
                intake
                    .earlier(each.number())
                    .orElseGet(
                        () ->
                            new Receipt(
                                each.delivery().name(),
                                bay.context().loadedAt(),
                                false,
                                delimiters.get(each.number()),
                                intake.fieldMap(each.number()).map(Json::write).orElse(null))))
        .toList();
  }

  /**
   * A condition for the rows, as they are to be stored, that delete their key. Null if none can.
   */
  private @Nullable String deletion() {
    Setting when = bay.formerNames().inOptional(load.deletedWhen());
    if (when != null) {
      return "(" + Bookkeeping.IS_DELETION + " or " + Sql.enclosed(when.text()) + ")";
    }
    return load.mode() == LoadDefinition.Mode.UPSERT && bay.raw().hasDeletions()
        ? "(" + Bookkeeping.IS_DELETION + ")"
        : null;
  }

  private LoadOutcome finish(ColumnMemory memory, Ledger ledger) {
    LoadState state = intake.finish(memory);
    if (!state.equals(bay.state()) || !arrivals.isEmpty()) {
      state.stage(stage, table);
    }
    boolean changed = !arrivals.isEmpty() || !state.definition().equals(bay.state().definition());
    return outcome(changed ? Status.LOADED : Status.NOTHING_NEW, ledger);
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
        written.removed(),
        0);
  }

  private LoadOutcome outcome(Status status, Ledger ledger) {
    return new LoadOutcome(
        status,
        ledger.withRejected(intake.rejectedRows()),
        findings.all(),
        Loader.staged(stage, table),
        Stream.concat(intake.notes().stream(), notes.stream()).toList(),
        filled);
  }
}
