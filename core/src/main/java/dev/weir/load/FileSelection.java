package dev.weir.load;

import dev.weir.load.files.FileLog;
import dev.weir.load.files.Shelf;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.source.Access;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Sample;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Which files a load has to read, by its mode and by what it remembers. */
record FileSelection(
    LoadDefinition load,
    LoadState state,
    List<SourceFile> present,
    FileLog log,
    Unpacker unpacker,
    Access access,
    Instant listedAt,
    Function<SourceFile, String> digests) {

  static FileSelection of(LoadDefinition load, LoadState state, Answers answers, Shelf shelf) {
    FileOrigin from = (FileOrigin) load.from();
    Instant listedAt = Instant.now();
    List<SourceFile> present = shelf.list();
    if (load.sample().orElse(null) instanceof Sample.LastFiles last) {
      present = present.subList(Math.max(0, present.size() - last.count()), present.size());
    }
    Unpacker unpacker = Unpacker.of(from, shelf.access().cancellation());
    return new FileSelection(
        load,
        state,
        present,
        new FileLog(state.files(), present, answers.rejected()),
        unpacker,
        shelf.access(),
        listedAt,
        unpacker::digest);
  }

  /** The same, where something else than this process reads the files for their digests. */
  FileSelection withDigests(Function<SourceFile, String> elsewhere) {
    return new FileSelection(load, state, present, log, unpacker, access, listedAt, elsewhere);
  }

  FileOrigin from() {
    return (FileOrigin) load.from();
  }

  /** The files that may be deliveries. {@link #wants} tells, once their content is known. */
  List<SourceFile> candidates() {
    if (load.mode() != Mode.REPLACE) {
      return log.touched();
    }
    boolean differs =
        log.anyGone()
            || isRedefined()
            || log.touched().stream()
                .anyMatch(
                    file ->
                        !log.isUnchanged(file, digestOf(file))
                            && !log.isRejected(file, digestOf(file)));
    return differs ? log.acceptable() : List.of();
  }

  boolean wants(SourceFile file, Supplier<String> digest) {
    return load.mode() == Mode.REPLACE
        ? !log.isRejected(file, digest)
        : log.isDelivery(file, digest);
  }

  Supplier<String> digestOf(SourceFile file) {
    return () -> digests.apply(file);
  }

  boolean isRedefined() {
    return state.isRedefinedBy(load);
  }
}
