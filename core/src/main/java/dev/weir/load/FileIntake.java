package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Location;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the files that are due into the raw table, and finds those that must stay outside. */
final class FileIntake {
  private final FileSelection selection;
  private final FileReader reader;
  private final ColumnGate gate;
  private final LoadContext context;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * A delivery whose rows were let into the raw table.
   *
   * @param slots those of its columns; none if the file is empty
   */
  record Arrival(int number, Delivery delivery, List<Integer> slots) {}

  FileIntake(FileSelection selection, FileReader reader, ColumnGate gate, LoadContext context) {
    this.selection = selection;
    this.reader = reader;
    this.gate = gate;
    this.context = context;
  }

  /** The deliveries by their numbers, which follow the order of their names. */
  List<Arrival> arrivals() {
    return arrivals;
  }

  List<String> notes() {
    return notes;
  }

  void read(List<SourceFile> files) {
    for (List<SourceFile> batch : Unpacker.batches(files)) {
      try (Scratch scratch = new Scratch(context.scratchDirectory())) {
        readBatch(batch, scratch);
      }
    }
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
