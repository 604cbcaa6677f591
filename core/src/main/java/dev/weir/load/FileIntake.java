package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.FileLog;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Stillness;
import dev.weir.load.files.Workers;
import dev.weir.load.read.ClusterFiles;
import dev.weir.load.read.ClusterReader;
import dev.weir.load.read.DeliveryReader;
import dev.weir.load.read.Documents;
import dev.weir.load.read.FieldMap;
import dev.weir.load.read.FilePart;
import dev.weir.load.read.FileReader;
import dev.weir.load.read.Header;
import dev.weir.load.read.ReadOptions;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.Conventions;
import dev.weir.project.loads.DocumentOptions;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.LoadDefinition.OnFileChange;
import dev.weir.project.loads.Setting;
import dev.weir.project.loads.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the files that are due into the raw table, and finds those that must stay outside. */
final class FileIntake implements Intake {
  private final FileSelection selection;
  private final List<SourceFile> candidates;
  private final Bay bay;
  private final DeliveryReader reader;
  private final FileColumns columns;
  private final LoadContext context;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean replaces;

  FileIntake(
      FileSelection selection,
      List<SourceFile> candidates,
      Bay bay,
      Optional<ClusterFiles> cluster) {
    this.selection = selection;
    this.candidates = candidates;
    this.bay = bay;
    this.columns = new FileColumns(bay, selection);
    this.context = bay.context();
    FileOrigin from = selection.from();
    ReadOptions options =
        new ReadOptions(
            from.text(), from.records(), from.sheet(), columns::typeOf, context.cancellation());
    this.reader =
        cluster.isPresent()
            ? new ClusterReader(cluster.get(), bay.raw(), options)
            : new FileReader(context.session(), bay.raw(), selection.unpacker(), options);
  }

  /** The deliveries' numbers follow the order of their names. */
  @Override
  public List<Arrival> read() {
    int reach = GuardGate.reach(bay);
    Set<SourceFile> summarised =
        Set.copyOf(candidates.subList(Math.max(0, candidates.size() - reach), candidates.size()));
    bay.raw()
        .fillApart(
            reader.batches(candidates),
            batch -> {
              if (batch.stream().anyMatch(summarised::contains)) {
                bay.raw().expectHashing();
              }
              try (Scratch scratch = new Scratch(context.scratchDirectory())) {
                readBatch(batch, scratch);
              }
            });
    new Stillness(selection.from().settle(), context.cancellation())
        .require(candidates, selection.listedAt());
    return arrivals;
  }

  @Override
  public long rows(int number) {
    return reader.readings().rows(number);
  }

  /** A document is one row, so a run's documents are counted together. */
  @Override
  public boolean tolerates(Tolerance tolerance, Map<Integer, Long> unreadable, int number) {
    return selection.from().documents() == null
        ? Intake.super.tolerates(tolerance, unreadable, number)
        : tolerance.allows(unreadable.size(), arrivals.size());
  }

  @Override
  public Conventions conventions() {
    return new Conventions(
        Conventions.Style.LOAD,
        selection.from().text(),
        reader.readings().delimiters(),
        reader.readings().edges());
  }

  @Override
  public Optional<FieldMap> fieldMap(int number) {
    return reader.readings().fieldMap(number);
  }

  @Override
  public List<String> bookkeeping() {
    return LoadMarks.COLUMNS;
  }

  @Override
  public boolean describeUnreadable(Settlement settlement) {
    return reader.number(settlement.unreadableCounts().keySet(), context.scratchDirectory());
  }

  @Override
  public Displaced displaced(List<Arrival> sound, Settlement settlement) {
    LoadDefinition load = bay.load();
    FileLog log = selection.log();
    if (load.mode() == Mode.APPEND) {
      // A document that has changed is never another one under an old name.
      boolean isNewVersion =
          selection.from().documents() != null
              && load.leniency().onFileChange() == OnFileChange.HOLD;
      FileChanges changes =
          new FileChanges(
              log,
              isNewVersion ? OnFileChange.REPLACE : load.leniency().onFileChange(),
              bay.answers(),
              bay.findings());
      changes.findRepeats(sound.stream().filter(each -> rows(each.number()) > 0).toList());
      String corrected =
          changes.settleOverwrites(
              sound, bay.columns(), settlement.accepted(), context.session(), bay.table());
      return new Displaced(corrected, corrected);
    }
    // Files with not even a header say nothing about what the table should hold.
    if (load.mode() == Mode.UPSERT || sound.stream().allMatch(each -> each.slots().isEmpty())) {
      return Displaced.NOTHING;
    }
    replaces = true;
    String replaced =
        log.behindRejected().isEmpty()
            ? TableUpdate.ALL_ROWS
            : "not ("
                + Bookkeeping.rowsOf(context.session().dialect(), log.behindRejected().values())
                + ")";
    return new Displaced(replaced, replaced);
  }

  @Override
  public LoadState finish(ColumnMemory columns) {
    // A replacing load has not met its new settings until it has had files to apply them to.
    boolean waits = bay.load().mode() == Mode.REPLACE && !replaces;
    return new LoadState(
        waits ? bay.state().definition() : bay.load().digest(),
        replaces ? selection.log().afterReplacing() : selection.log().afterAdding(),
        bay.state().feed(),
        columns);
  }

  @Override
  public Problem nothingYet() {
    Setting files = selection.from().files();
    return Problem.of(
            ErrorCode.UNREADABLE_FILE,
            "The files that '%s' matches are all empty or rejected, so there is no table yet.",
            files.text())
        .at(files.location())
        .withHint("Deliver a file that has at least a header.");
  }

  @Override
  public List<String> notes() {
    return Stream.concat(selection.log().notes().stream(), notes.stream()).toList();
  }

  private void readBatch(List<SourceFile> files, Scratch scratch) {
    List<Content> wanted = unpack(files, scratch);
    reader.expect(wanted, scratch);
    DocumentOptions documents = selection.from().documents();
    if (documents != null && !wanted.isEmpty() && reader instanceof FileReader embedded) {
      embedded.examine(wanted, new Documents(documents, selection.access()), scratch);
    }
    List<FilePart> parts = new ArrayList<>();
    for (Content content : wanted) {
      context.cancellation().check();
      try {
        admit(content, scratch).ifPresent(parts::add);
      } catch (BadFileException fault) {
        refuse(content.file(), content.digest(), fault);
      }
    }
    reader.read(
        parts,
        scratch,
        (part, fault) -> refuse(part.content().file(), part.content().digest(), fault));
  }

  /** Those of the files that turn out to be deliveries. */
  private List<Content> unpack(List<SourceFile> files, Scratch scratch) {

    Map<SourceFile, Workers.Result<Content>> unpacked = reader.unpack(files, scratch);
    List<Content> wanted = new ArrayList<>();
    for (SourceFile file : files) {
      try {
        Content content = Objects.requireNonNull(unpacked.get(file)).get();
        if (selection.wants(file, content::digest)) {
          wanted.add(content);
        }
      } catch (BadFileException fault) {
        String digest = selection.digestOf(file).get();
        if (selection.wants(file, () -> digest)) {
          refuse(file, digest, fault);
        }
      }
    }
    return wanted;
  }

  private Optional<FilePart> admit(Content content, Scratch scratch) {
    SourceFile file = content.file();
    Header header = reader.header(content, scratch).orElse(null);
    FileColumns.Slots slots =
        header == null
            ? new FileColumns.Slots(List.of(), List.of(), Map.of())
            : columns.admit(content, header).orElse(null);
    if (slots == null) {
      return Optional.empty();
    }
    Arrival arrival =
        new Arrival(arrivals.size(), new Delivery(file.name(), content.digest()), slots.all());
    arrivals.add(arrival);
    selection.log().loaded(file, content.digest(), context.loadedAt());
    if (header == null || header.names().isEmpty()) {
      notes.add(file.name() + " is empty.");
      return Optional.empty();
    }
    if (header.titleLines() > 0) {
      notes.add(file.name() + " has a title above its header, which was left out.");
    }
    return Optional.of(
        new FilePart(arrival.number(), content, header, slots.own(), slots.folders()));
  }

  private void refuse(SourceFile file, String digest, BadFileException fault) {
    file.requireUntouched();
    bay.findings().unreadableFile(new Delivery(file.name(), digest), fault.problem());
  }
}
