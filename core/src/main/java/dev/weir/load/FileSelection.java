package dev.weir.load;

import dev.weir.base.Cancellation;
import dev.weir.load.files.FileListing;
import dev.weir.load.files.FileLog;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Which files a load has to read, by its mode and by what it remembers. */
record FileSelection(
    LoadDefinition load,
    LoadState state,
    List<SourceFile> present,
    FileLog log,
    Unpacker unpacker) {

  static FileSelection of(
      LoadDefinition load,
      LoadState state,
      Answers answers,
      Path projectDirectory,
      Cancellation cancellation) {
    FileOrigin from = (FileOrigin) load.from();
    List<SourceFile> present = FileListing.list(from.files(), projectDirectory);
    return new FileSelection(
        load,
        state,
        present,
        new FileLog(state.files(), present, answers.rejected()),
        new Unpacker(from.format(), from.text().encoding(), cancellation));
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
    return () -> unpacker.digest(file);
  }

  /** Whether the load's settings differ from those that it last ran under. */
  boolean isRedefined() {
    return !state.definition().equals(load.digest());
  }
}
