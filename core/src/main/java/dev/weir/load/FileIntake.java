package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.FileLog;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.read.FilePart;
import dev.weir.load.read.FileReader;
import dev.weir.load.read.Header;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.Conventions;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads the files that are due into the raw table, and finds those that must stay outside. */
final class FileIntake implements Intake {
  private final FileSelection selection;
  private final List<SourceFile> candidates;
  private final Bay bay;
  private final FileReader reader;
  private final ColumnGate gate;
  private final LoadContext context;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean replaces;

  FileIntake(FileSelection selection, List<SourceFile> candidates, Bay bay) {
    this.selection = selection;
    this.candidates = candidates;
    this.bay = bay;
    this.gate = bay.gate();
    this.context = bay.context();
    this.reader =
        new FileReader(
            context.session(), bay.raw(), selection.from().text(), context.cancellation());
  }

  /** The deliveries' numbers follow the order of their names. */
  @Override
  public List<Arrival> read() {
    for (List<SourceFile> batch : Unpacker.batches(candidates)) {
      try (Scratch scratch = new Scratch(context.scratchDirectory())) {
        readBatch(batch, scratch);
      }
    }
    return arrivals;
  }

  @Override
  public long rows(int number) {
    return reader.rows(number);
  }

  @Override
  public Conventions conventions() {
    return new Conventions(Conventions.Style.LOAD, selection.from().text(), reader.delimiters());
  }

  @Override
  public List<String> bookkeeping() {
    return Bookkeeping.COLUMNS;
  }

  @Override
  public boolean describeUnreadable(Settlement settlement) {
    return reader.number(
        settlement.unreadableCounts().keySet(), selection.unpacker(), context.scratchDirectory());
  }

  @Override
  public Displaced displaced(List<Arrival> sound, Settlement settlement) {
    LoadDefinition load = bay.load();
    FileLog log = selection.log();
    if (load.mode() == Mode.APPEND) {
      FileChanges changes =
          new FileChanges(log, load.onFileChange(), bay.answers(), bay.findings());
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
            : "not (" + Bookkeeping.rowsOf(log.behindRejected().values()) + ")";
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
    Map<SourceFile, Content> contents = new ConcurrentHashMap<>();
    Map<SourceFile, WeirException> failures = new ConcurrentHashMap<>();
    (files.size() > 1 ? files.parallelStream() : files.stream())
        .forEach(
            file -> {
              try {
                contents.put(file, selection.unpacker().unpack(file, scratch));
              } catch (WeirException failure) {
                failures.put(file, failure);
              }
            });
    reader.expect(files.stream().filter(contents::containsKey).map(contents::get).toList());
    List<FilePart> parts = new ArrayList<>();
    for (SourceFile file : files) {
      context.cancellation().check();
      Content content = contents.get(file);
      WeirException failure = failures.get(file);
      if (failure != null && !(failure instanceof BadFileException)) {
        throw failure;
      }
      String digest = content == null ? selection.unpacker().digest(file) : content.digest();
      if (!selection.wants(file, () -> digest)) {
        continue;
      }
      try {
        if (failure != null) {
          throw failure;
        }
        admit(Objects.requireNonNull(content)).ifPresent(parts::add);
      } catch (BadFileException fault) {
        refuse(file, digest, fault);
      }
    }
    reader.read(
        parts,
        scratch,
        (part, fault) -> refuse(part.content().file(), part.content().digest(), fault));
  }

  private Optional<FilePart> admit(Content content) {
    SourceFile file = content.file();
    Delivery delivery = new Delivery(file.name(), content.digest());
    Header header = reader.header(content).orElse(null);
    List<String> names = header == null ? List.of() : header.names();
    names.stream().filter(LoadColumns::isBookkeeping).forEach(name -> refuseName(file, name));
    FileLog log = selection.log();
    // A file that a replacing load reads again had its columns accepted the first time.
    Optional<List<Integer>> slots =
        header == null || log.isUnchanged(file, content::digest)
            ? Optional.of(gate.columns().admit(names))
            : gate.admit(delivery, names);
    if (slots.isEmpty()) {
      return Optional.empty();
    }
    Arrival arrival = new Arrival(arrivals.size(), delivery, slots.get());
    arrivals.add(arrival);
    log.loaded(file, content.digest(), context.loadedAt());
    if (header == null) {
      notes.add(file.name() + " is empty.");
      return Optional.empty();
    }
    if (header.titleLines() > 0) {
      notes.add(file.name() + " has a title above its header, which was left out.");
    }
    return Optional.of(new FilePart(arrival.number(), content, header, arrival.slots()));
  }

  private static void refuseName(SourceFile file, String name) {
    throw new BadFileException(
        ErrorCode.INVALID_DATA,
        Location.of(file.name()),
        "The file has a column '" + name + "', which is one that the load adds itself.",
        "Rename the column in the file, or leave it out.");
  }

  private void refuse(SourceFile file, String digest, BadFileException fault) {
    file.requireUntouched();
    gate.findings().unreadableFile(new Delivery(file.name(), digest), fault.problem());
  }
}
