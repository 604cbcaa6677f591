package dev.weir.load;

import static dev.weir.base.LoadMarks.LOADED_AT;
import static dev.weir.base.LoadMarks.SOURCE_FILE;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.settle.Quarantine.SUPERSEDED;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.BeyondEngine;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.load.ColumnMemory.Replayed;
import dev.weir.load.files.Scratch;
import dev.weir.load.read.FieldMap;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Bookkeeping.Receipt;
import dev.weir.load.settle.Quarantine;
import dev.weir.load.settle.Settlement;
import dev.weir.load.source.Spool;
import dev.weir.load.typing.Conventions;
import dev.weir.load.typing.Margins;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.TextOptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a load's quarantine into the raw table, delivery by delivery as the rows first came. What
 * fails again takes the place of the whole quarantine, so no row is lost or doubled.
 */
final class ReplayIntake implements Intake {
  private final Bay bay;
  private final Quarantine quarantine;
  private final List<Receipt> receipts = new ArrayList<>();
  private final Map<Integer, Long> counts = new HashMap<>();
  private final SortedSet<Integer> stored = new TreeSet<>();

  ReplayIntake(Bay bay) {
    this.bay = bay;
    this.quarantine = bay.quarantine();
  }

  /** Extends a condition for the rows of some files to those of their rows that were replayed. */
  static @Nullable String withReplayed(@Nullable String removal, Bay bay) {
    List<Replayed> replays = bay.state().columns().replays();
    if (removal == null || removal.equals(TableUpdate.ALL_ROWS) || replays.isEmpty()) {
      return removal;
    }
    SqlDialect sql = bay.context().session().dialect();
    String values =
        replays.stream()
            .map(
                each ->
                    "(%s, %s, %s)"
                        .formatted(
                            sql.literal(each.sourceFile()),
                            sql.instant(each.receivedAt()),
                            sql.instant(each.loadedAt())))
            .collect(Collectors.joining(", "));
    String replayed =
        "(%1$s, %2$s) in (select %1$s, replayed from (values %3$s) as replays(%1$s, %2$s, replayed) where "
            .formatted(SOURCE_FILE, LOADED_AT, values);
    return "case when %1$strue) then %1$s%2$s) else %2$s end"
        .formatted(replayed, Sql.enclosed(removal));
  }

  @Override
  public List<Arrival> read() {
    SqlDialect sql = session().dialect();
    String rows =
        "select *, dense_rank() over (order by %s asc, %s::integer asc nulls last, %s asc, %s asc) - 1 as %s from %s"
            .formatted(
                LOADED_AT,
                quarantine.part("delivery"),
                SOURCE_FILE,
                SUPERSEDED,
                DELIVERY,
                Sql.enclosed(quarantine.inPlainText()));
    String deliveries =
        "select min(%s), %s, min(%s), min(%s), min(%s) from (%s) group by %7$s order by %7$s asc"
            .formatted(
                SOURCE_FILE,
                sql.text(
                    sql.inUtc("min(" + LOADED_AT + ")", SqlDialect.INSTANT), SqlDialect.TIMESTAMP),
                SUPERSEDED,
                quarantine.part("delimiter"),
                quarantine.part("fields"),
                rows,
                DELIVERY);
    receipts.addAll(
        session()
            .list(
                deliveries,
                row ->
                    new Receipt(
                        row.text(0),
                        Instant.parse(row.text(1).replace(' ', 'T') + "Z"),
                        row.flag(2),
                        row.textOrNull(3),
                        row.textOrNull(4))));
    List<Integer> slots = IntStream.range(0, bay.columns().names().size()).boxed().toList();
    slots.forEach(bay.raw()::expectText);
    List<Integer> anew =
        IntStream.range(0, receipts.size()).filter(this::splitsAnew).boxed().toList();
    String unsplit =
        anew.isEmpty()
            ? "false"
            : "(%s and not %s)".formatted(RawTable.among(anew), quarantine.hasValues());
    String asTheyAre = "select * from (%s) where not %s".formatted(rows, unsplit);
    counts.putAll(Settlement.counts(session(), asTheyAre));
    insert(asTheyAre, slots);
    if (!anew.isEmpty()) {
      insertSplit(anew, "select * from (%s) where %s".formatted(rows, unsplit), slots);
    }
    return IntStream.range(0, receipts.size())
        .mapToObj(
            number ->
                new Arrival(number, new Finding.Delivery(receipts.get(number).name(), ""), slots))
        .toList();
  }

  private void insert(String rows, List<Integer> slots) {
    bay.raw()
        .insert(
            """
  select %s, _line as %s, _record as %s, case when not %s or %s then _reason end as %s,
    %s::bigint as %s, %s::boolean is true as %s, %s as %s, %s
  from (%s)"""
                .formatted(
                    DELIVERY,
                    RawTable.LINE,
                    RawTable.RECORD,
                    quarantine.hasValues(),
                    Margins.isReason(session().loadDialect(), "_reason"),
                    RawTable.REASON,
                    quarantine.part("sequence"),
                    RawTable.SEQUENCE,
                    quarantine.part("deletion"),
                    RawTable.DELETION,
                    quarantine.part("place"),
                    RawTable.PLACE,
                    values(slots, quarantine::value),
                    rows));
  }

  /**
   * Nothing has kept track of the key of a row that had no fields. So without an order of its own
   * it may only come in while its delivery is the last, lest it overwrite a later one.
   */
  private boolean splitsAnew(int number) {
    Receipt receipt = receipts.get(number);

    return fieldMap(number).filter(fields -> fields.differsFrom(options())).isPresent()
        && (!bay.lastWins() || bay.state().files().isLast(receipt.name(), receipt.receivedAt()));
  }

  private void insertSplit(List<Integer> deliveries, String unsplit, List<Integer> slots) {
    if (session().dialect().isDistributed()) {
      throw new BeyondEngine("quarantined rows have to be split again under other quotes");
    }
    try (Scratch scratch = new Scratch(bay.context().scratchDirectory());
        Spool spool = new Spool(scratch.newFile(), Resplit.MARKS + slots.size())) {
      for (int number : deliveries) {
        String query =
            "select _line, _record, _reason from (%s) where %s = %d order by _line asc"
                .formatted(unsplit, DELIVERY, number);
        long before = spool.rows();
        new Resplit(fieldMap(number).orElseThrow(), options(), slots.size())
            .write(
                number,
                session()
                    .list(
                        query, row -> new Resplit.Unsplit(row.number(0), row.text(1), row.text(2))),
                spool);
        counts.merge(number, spool.rows() - before, Long::sum);
      }
      bay.raw()
          .insert(
              "select %s::integer as %s, %s::bigint as %s, %s as %s, %s as %s, %s from (%s)"
                  .formatted(
                      Spool.column(0),
                      DELIVERY,
                      Spool.column(1),
                      RawTable.LINE,
                      Spool.column(2),
                      RawTable.RECORD,
                      Spool.column(3),
                      RawTable.REASON,
                      values(slots, slot -> Spool.column(Resplit.MARKS + slot)),
                      spool.query()));
    }
  }

  private String values(List<Integer> slots, IntFunction<String> stored) {
    StringJoiner values = new StringJoiner(", ");
    for (int slot : slots) {
      String text = stored.apply(slot);
      for (String marker : options().nulls()) {
        text = "nullif(" + text + ", " + session().dialect().literal(marker) + ")";
      }
      values.add(text + " as " + RawTable.slot(slot));
    }
    return values.toString();
  }

  @Override
  public Optional<FieldMap> fieldMap(int number) {
    return Optional.ofNullable(receipts.get(number).fields())
        .map(text -> Json.read(text, FieldMap.class));
  }

  private TextOptions options() {
    return bay.load().from() instanceof FileOrigin files
        ? files.text()
        : Conventions.STANDARD.options();
  }

  @Override
  public long rows(int number) {
    return counts.getOrDefault(number, 0L);
  }

  @Override
  public Optional<Receipt> earlier(int number) {
    return Optional.of(receipts.get(number));
  }

  @Override
  public Conventions conventions() {
    Map<Integer, String> delimiters = new HashMap<>();
    for (int number = 0; number < receipts.size(); number++) {
      String delimiter = receipts.get(number).delimiter();
      if (delimiter != null) {
        delimiters.put(number, delimiter);
      }
    }
    return new Conventions(Conventions.Style.LOAD, options(), delimiters);
  }

  @Override
  public List<String> bookkeeping() {
    return bay.columns().bookkeeping();
  }

  @Override
  public boolean describeUnreadable(Settlement settlement) {
    return false;
  }

  @Override
  public Displaced displaced(List<Arrival> sound, Settlement settlement) {
    stored.addAll(Settlement.counts(session(), settlement.accepted()).keySet());
    return new Displaced(null, TableUpdate.ALL_ROWS);
  }

  /** The source has not been read, so it has not met the present settings either. */
  @Override
  public LoadState finish(ColumnMemory columns) {
    List<Replayed> replays = new ArrayList<>(columns.replays());
    if (bookkeeping().contains(SOURCE_FILE)) {
      stored.stream()
          .map(receipts::get)
          .forEach(
              each ->
                  replays.add(
                      new Replayed(each.name(), each.receivedAt(), bay.context().loadedAt())));
    }
    LoadState before = bay.state();
    return new LoadState(
        before.definition(), before.files(), before.feed(), columns.withReplays(replays));
  }

  @Override
  public Problem nothingYet() {
    return Problem.of(ErrorCode.INVALID_DATA, "%s has no table to replay into.", bay.load().name());
  }

  @Override
  public List<String> notes() {
    String unsplit =
        "select count(*) from %s where %s is not null".formatted(RawTable.NAME, RawTable.REASON);
    return session().number(unsplit) == 0
        ? List.of()
        : List.of(
            "Only reading the source again can bring in the rows that still have no fields or look like totals: mend it, or the load and run `weir load --reload`.");
  }

  private Session session() {
    return bay.context().session();
  }
}
