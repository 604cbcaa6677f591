package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Ledger;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.FileIntake.Arrival;
import dev.weir.load.LoadOutcome.Status;
import dev.weir.load.files.FileLog;
import dev.weir.load.files.FileMemory;
import dev.weir.load.files.SourceFile;
import dev.weir.load.read.FileReader;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Quarantine;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.Conventions;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.write.WriteResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of one load that has something to do: read, type, settle, judge, write. */
final class LoadRun {
  private static final WriteResult UNWRITTEN = new WriteResult(0, 0, 0, 0, 0, 0);

  private final LoadDefinition load;
  private final RelationName table;
  private final LoadContext context;
  private final Session session;
  private final Stage stage;
  private final FileSelection selection;
  private final FileLog log;
  private final Answers answers;
  private final Findings findings;
  private final RawTable raw;
  private final FileReader reader;
  private final LoadColumns columns;
  private final FileIntake intake;
  private final Quarantine quarantine;
  private final boolean exists;
  private final Stage.Mark start;

  LoadRun(
      FileSelection selection,
      Answers answers,
      RelationName table,
      RawTable raw,
      LoadContext context) {
    this.load = selection.load();
    this.table = table;
    this.context = context;
    this.session = context.session();
    this.stage = context.stage();
    this.selection = selection;
    this.log = selection.log();
    this.answers = answers;
    this.findings = new Findings(load.name());
    this.raw = raw;
    this.reader = new FileReader(session, raw, selection.from().text(), context.cancellation());
    this.exists = stage.find(table).isPresent();
    List<Column> stored = exists ? session.describe("select * from " + table.sql()) : List.of();
    this.columns = new LoadColumns(stored, selection.state().columns());
    ColumnGate gate = new ColumnGate(columns, load.onSchemaChange(), answers, findings);
    this.intake = new FileIntake(selection, reader, gate, context);
    this.quarantine = new Quarantine(session, stage, Quarantine.nameFor(table));
    this.start = stage.mark(Loader.relations(table));
  }

  LoadOutcome run(List<SourceFile> candidates) {
    intake.read(candidates);
    if (columns.names().isEmpty() && !findings.hold()) {
      throw Problem.of(
              ErrorCode.UNREADABLE_FILE,
              "The files that '%s' matches are all empty or rejected, so there is no table yet.",
              selection.from().files().text())
          .at(selection.from().files().location())
          .withHint("Deliver a file that has at least a header.")
          .toException();
    }
    if (findings.hold() && intake.arrivals().stream().allMatch(each -> each.slots().isEmpty())) {
      return outcome(Status.HELD, Ledger.EMPTY);
    }
    try {
      return settle(bind());
    } catch (WeirException failure) {
      stage.rollback(start);
      // A setting may name a column that only a held delivery has.
      if (findings.hold() && failure.problem().code() == ErrorCode.INVALID_CONFIG) {
        return outcome(Status.HELD, Ledger.EMPTY);
      }
      throw failure;
    }
  }

  private BoundLoad bind() {
    Conventions conventions =
        new Conventions(Conventions.Style.LOAD, selection.from().text(), reader.delimiters());
    return BoundLoad.of(load, columns, raw, conventions, session);
  }

  private LoadOutcome settle(BoundLoad bound) {
    Settlement settlement = Settlement.of(session, bound.rows(), bound.keying());
    if (reader.number(
        settlement.unreadableCounts().keySet(), selection.unpacker(), context.scratchDirectory())) {
      settlement = Settlement.of(session, bound.rows(), bound.keying());
    }
    List<Arrival> sound = judgeUnreadable(settlement);
    TableUpdate update = new TableUpdate(load, table, bound.keying(), session, stage);
    List<String> key = bound.keying() == null ? List.of() : bound.keying().key();
    if (exists) {
      update.alter(columns.changesFor(bound.rows()));
      if (!key.isEmpty() && !key.equals(selection.state().columns().key())) {
        update.requireDistinct(key);
      }
    }
    String removal = removal(sound, settlement);
    Bookkeeping bookkeeping =
        new Bookkeeping(
            intake.arrivals().stream().map(each -> each.delivery().name()).toList(),
            context.loadedAt());
    if (findings.hold()) {
      stage.rollback(start);
      long quarantined = quarantine.write(settlement, bookkeeping, null);
      return outcome(Status.HELD, ledger(settlement, quarantined, UNWRITTEN));
    }
    WriteResult written =
        update.write(bookkeeping.added(bound.rows().names(), settlement.accepted()), removal);
    Ledger ledger = ledger(settlement, quarantine.write(settlement, bookkeeping, removal), written);
    if (ledger.read() != ledger.accounted()) {
      stage.rollback(start);
      findings.unbalanced(ledger);
      return outcome(Status.HELD, ledger);
    }
    boolean replaced = load.mode() == Mode.REPLACE && removal != null;
    FileMemory files = replaced ? log.afterReplacing() : log.afterAdding();
    // A replacing load has not met its new settings until it has had files to apply them to.
    String definition =
        load.mode() == Mode.REPLACE && !replaced ? selection.state().definition() : load.digest();
    new LoadState(definition, files, columns.memory(bound.rows(), key)).stage(stage, table);
    boolean changed =
        !intake.arrivals().isEmpty() || !definition.equals(selection.state().definition());
    return outcome(changed ? Status.LOADED : Status.NOTHING_NEW, ledger);
  }

  /** Reports each delivery's unreadable rows, and returns the deliveries that they do not hold. */
  private List<Arrival> judgeUnreadable(Settlement settlement) {
    List<Arrival> sound = new ArrayList<>(intake.arrivals());
    if (settlement.unreadableCounts().isEmpty()) {
      return sound;
    }
    UnreadableRows.examples(session, settlement.unreadable())
        .forEach(
            (number, examples) -> {
              Arrival arrival = intake.arrivals().get(number);
              Delivery delivery = arrival.delivery();
              long count = settlement.unreadableCounts().getOrDefault(number, 0L);
              boolean allowed =
                  load.tolerate().allows(count, reader.rows(number))
                      || answers.approval(delivery, Findings.UNREADABLE_ROWS).isPresent();
              findings.unreadableRows(
                  delivery,
                  allowed ? Severity.WARN : Severity.HOLD,
                  count,
                  reader.rows(number),
                  examples,
                  quarantine.rowsOf(delivery.name()));
              if (!allowed) {
                sound.remove(arrival);
              }
            });
    return sound;
  }

  /** A condition for the stored rows that give way to these deliveries, or null if none do. */
  private @Nullable String removal(List<Arrival> sound, Settlement settlement) {
    if (load.mode() == Mode.APPEND) {
      FileChanges changes = new FileChanges(log, load.onFileChange(), answers, findings);
      changes.findRepeats(sound.stream().filter(each -> reader.rows(each.number()) > 0).toList());
      return changes.settleOverwrites(sound, columns, settlement.accepted(), session, table);
    }
    // Files with not even a header say nothing about what the table should hold.
    if (load.mode() == Mode.UPSERT || sound.stream().allMatch(each -> each.slots().isEmpty())) {
      return null;
    }
    return log.behindRejected().isEmpty()
        ? TableUpdate.ALL_ROWS
        : "not (" + Bookkeeping.rowsOf(log.behindRejected().values()) + ")";
  }

  private Ledger ledger(Settlement settlement, long quarantined, WriteResult written) {
    return new Ledger(
        intake.arrivals().stream().mapToLong(each -> reader.rows(each.number())).sum(),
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
    List<String> notes = new ArrayList<>(log.notes());
    notes.addAll(intake.notes());
    return new LoadOutcome(status, ledger, findings.all(), Loader.staged(stage, table), notes);
  }
}
