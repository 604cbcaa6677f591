package dev.weir.load;

import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.load.FeedMemory.PassedOver;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.settle.Overlap;
import dev.weir.load.settle.Settlement;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.Feed;
import dev.weir.load.typing.Conventions;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.LoadDefinition.OnFileChange;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a feed's batches into the raw table, up to the first that must stay outside. */
final class FeedIntake implements Intake {
  private final Feed feed;
  private final Bay bay;
  private final LoadDefinition load;
  private final BatchRows batchRows;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final List<Long> counts = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Effect.Remember> remembered = new ArrayList<>();
  private final List<String> superseded = new ArrayList<>();
  private final List<Delivery> taken = new ArrayList<>();
  private final List<PassedOver> passedOver;
  private @Nullable String position;
  private long rejectedRows;

  /** The digests of the batches since the source started over, if it did in this run. */
  private @Nullable List<String> whole;

  FeedIntake(Feed feed, Bay bay) {
    this.feed = feed;
    this.bay = bay;
    this.load = bay.load();
    this.batchRows = new BatchRows(bay);
    this.passedOver = new ArrayList<>(bay.state().feed().passedOver());
    // What a replacing load holds must all have met its present settings.
    boolean startsOver = load.mode() == Mode.REPLACE && bay.isRedefined();
    this.position = startsOver ? null : bay.state().feed().position();
  }

  @Override
  public List<Arrival> read() {
    try (FeedLink link = new FeedLink(feed, bay)) {
      takeBackRejections(link);
      while (!bay.findings().hold()) {
        Batch batch = link.next(position, decidedEnd()).orElse(null);
        if (batch == null) {
          break;
        }
        take(batch, position, link);
        position = batch.position();
      }
    }
    if (whole != null
        && !bay.isRedefined()
        && Digest.of(whole).equals(bay.state().feed().whole())) {
      discardArrivals();
    }
    return arrivals;
  }

  /**
   * Reads again the batches whose rejection was undone. Where an old batch would overwrite what
   * came after it, all that came after it is read again too.
   */
  private void takeBackRejections(FeedLink link) {

    for (PassedOver old : List.copyOf(passedOver)) {
      if (bay.answers().rejected().contains(old.delivery())) {
        continue;
      }
      if (bay.lastWins() || BatchDigest.of(old.delivery()).orElseThrow().isWhole()) {
        position = old.from();
        passedOver.subList(passedOver.indexOf(old), passedOver.size()).clear();
        return;
      }
      passedOver.remove(old);
      link.next(old.from(), old.until()).ifPresent(batch -> take(batch, old.from(), link));
    }
  }

  private @Nullable String decidedEnd() {
    String start = BatchDigest.startOf(position);
    return bay.answers()
        .decided()
        .flatMap(delivery -> BatchDigest.of(delivery).stream())
        .filter(digest -> digest.start().equals(start) && !digest.until().equals(position))
        .map(BatchDigest::until)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  private void take(Batch batch, @Nullable String from, FeedLink link) {
    BatchDigest digest = BatchDigest.of(from, batch, batchRows.content(batch));
    Delivery delivery = new Delivery(link.access().mask(batch.name()), digest.text());
    remembered.addAll(batch.effects(Effect.Remember.class));
    if (bay.answers().rejected().contains(delivery)) {
      passedOver.removeIf(old -> old.delivery().equals(delivery));
      passedOver.add(new PassedOver(delivery, from, batch.position(), batch.count()));
      rejectedRows += batch.count();
      notes.add(
          "%s was rejected, and its %d row(s) passed over."
              .formatted(delivery.name(), batch.count()));
      return;
    }
    taken.add(delivery);
    for (Effect.Notice notice : batch.effects(Effect.Notice.class)) {
      boolean approved = bay.answers().approval(delivery, notice.check()).isPresent();
      bay.findings()
          .noticed(
              delivery,
              notice.check(),
              approved ? Severity.WARN : notice.severity(),
              link.access().mask(notice.message()),
              link.access().mask(notice.hint()));
    }
    List<String> header = header(batch);
    boolean newColumns =
        bay.columns().names().isEmpty() || !bay.columns().compare(header).isEmpty();
    Optional<List<Integer>> slots =
        header.isEmpty()
            ? Optional.of(List.of())
            : bay.gate().admit(withApprovedColumns(digest).orElse(delivery), header);
    if (slots.isEmpty()) {
      return;
    }
    if (digest.isWhole()) {
      startOver();
    }
    if (whole != null) {
      whole.add(digest.columns() + digest.content());
    }
    List<Effect.Supersede> supersedes = batch.effects(Effect.Supersede.class);
    supersedes.forEach(each -> superseded.add(Sql.enclosed(each.condition())));
    long rows = batchRows.insert(arrivals.size(), batch, slots.get(), link.bytes());
    if (rows > 0
        || digest.isWhole()
        || !supersedes.isEmpty()
        || (newColumns && !header.isEmpty())) {
      arrivals.add(new Arrival(arrivals.size(), delivery, slots.get()));
      counts.add(rows);
    }
  }

  private void startOver() {
    whole = new ArrayList<>();
    passedOver.clear();
    if (load.mode() != Mode.UPSERT) {
      discardArrivals();
    }
  }

  private void discardArrivals() {
    if (!arrivals.isEmpty()) {
      bay.raw().delete(TableUpdate.ALL_ROWS);
    }
    arrivals.clear();
    counts.clear();
  }

  /** A busy source never has the same rows twice, so its columns are approved whatever its rows. */
  private Optional<Delivery> withApprovedColumns(BatchDigest digest) {
    return bay.answers()
        .decided()
        .filter(delivery -> bay.answers().approval(delivery, Findings.COLUMNS_CHANGED).isPresent())
        .filter(
            delivery ->
                BatchDigest.of(delivery)
                    .filter(old -> old.start().equals(digest.start()))
                    .filter(old -> old.columns().equals(digest.columns()))
                    .isPresent())
        .reduce((earlier, later) -> later);
  }

  private List<String> header(Batch batch) {
    List<String> names =
        batch.fields().stream().map(each -> DeliveredNames.tidy(each.name())).toList();
    Set<String> taken = new HashSet<>(LoadMarks.COLUMNS);
    for (String name : names) {
      if (name.isEmpty()
          || DeliveredNames.isReserved(name)
          || !taken.add(DeliveredNames.fold(name))) {
        throw Problem.of(
                ErrorCode.INVALID_DATA,
                "The source has a column '%s', whose name is empty, repeated, begins with __weir, or is one of %s.",
                name,
                String.join(" and ", LoadMarks.COLUMNS))
            .at(load.location())
            .withHint("Names match whatever their case. Rename the column, or leave it out.")
            .toException();
      }
    }
    return names;
  }

  @Override
  public long rows(int number) {
    return counts.get(number);
  }

  @Override
  public long rejectedRows() {
    return rejectedRows;
  }

  @Override
  public Conventions conventions() {
    return Conventions.STANDARD;
  }

  @Override
  public List<String> bookkeeping() {
    return List.of(LoadMarks.LOADED_AT);
  }

  @Override
  public boolean describeUnreadable(Settlement settlement) {
    if (settlement.unreadableCounts().isEmpty()) {
      return false;
    }
    batchRows.describe(settlement);
    return true;
  }

  @Override
  public Displaced displaced(List<Arrival> sound, Settlement settlement) {
    if (load.mode() == Mode.UPSERT || arrivals.isEmpty()) {
      return Displaced.NOTHING;
    }
    if (whole == null || load.leniency().onFileChange() == OnFileChange.APPEND) {
      return superseded.isEmpty()
          ? Displaced.NOTHING
          : new Displaced(String.join(" or ", superseded), null);
    }
    Delivery delivery = arrivals.get(0).delivery();
    boolean isInDoubt =
        load.mode() == Mode.APPEND && load.leniency().onFileChange() == OnFileChange.HOLD;
    if (isInDoubt
        && sound.size() == arrivals.size()
        && bay.context().stage().find(bay.table()).isPresent()
        && bay.answers().approval(delivery, Findings.FILE_OVERWRITTEN).isEmpty()) {
      List<Column> compared = bay.columns().storedIn(List.of(arrivals.get(0).slots()));
      Overlap overlap =
          Overlap.ofWhole(bay.context().session(), bay.table(), settlement.accepted(), compared);
      if (load.isDated() && overlap.kept() > 0) {
        bay.findings().overlapping(delivery, overlap);
      } else if (!load.isDated() && !overlap.isCorrection()) {
        bay.findings().overwritten(delivery, overlap);
      }
    }
    // What a source gives for one time does not take the place of what it gave for others.
    return isInDoubt && load.isDated()
        ? Displaced.NOTHING
        : new Displaced(TableUpdate.ALL_ROWS, TableUpdate.ALL_ROWS);
  }

  @Override
  public LoadState finish(ColumnMemory columns) {
    for (Effect.Remember change : remembered) {
      Writer.apply(
          bay.context().session(),
          bay.context().stage(),
          FeedLink.memoryOf(bay.table()),
          new Write.ReplaceWhere(
              change.added(), Layout.DEFAULT, new Removal.Matching(change.forgotten())));
    }
    String digest =
        whole != null ? Digest.of(whole) : arrivals.isEmpty() ? bay.state().feed().whole() : null;
    FeedMemory memory = new FeedMemory(position, digest, List.copyOf(passedOver), taken());
    return new LoadState(load.digest(), bay.state().files(), memory, columns);
  }

  /** Empty batches before the last arrival count, since a rejection is found by its start. */
  private FeedMemory.@Nullable Taken taken() {
    FeedMemory before = bay.state().feed();
    if (arrivals.isEmpty()) {
      return Objects.equals(position, before.position())
          ? before.taken()
          : new FeedMemory.Taken(before.position(), List.of());
    }
    int last = taken.lastIndexOf(arrivals.get(arrivals.size() - 1).delivery());
    return new FeedMemory.Taken(before.position(), List.copyOf(taken.subList(0, last + 1)));
  }

  @Override
  public Problem nothingYet() {
    return Problem.of(
            ErrorCode.INVALID_DATA,
            "Nothing that has columns has come from the source of %s, so there is no table yet.",
            load.name())
        .at(load.location())
        .withHint("Run again once the source has a row that is not rejected.");
  }

  @Override
  public List<String> notes() {
    return notes;
  }
}
