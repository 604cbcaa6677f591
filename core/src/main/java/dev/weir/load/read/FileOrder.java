package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.load.files.FolderColumns;
import dev.weir.load.files.Place;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.SourceFile.Stamp;
import dev.weir.load.files.Unpacker;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.FileOrigin.Format;
import dev.weir.project.loads.TextOptions;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a task on a cluster needs to know to read one file. It travels as JSON.
 *
 * @param number the file's place among those of its job
 * @param place its absolute path, or its URL
 */
record FileOrder(int number, String name, String place, Stamp stamp, Settings settings) {
  /**
   * Those of the load's {@code from} that concern reading.
   *
   * @param format null if the file's name tells it
   */
  record Settings(
      @Nullable Format format, TextOptions text, List<String> records, boolean folderColumns) {}

  static FileOrder of(int number, SourceFile file, FileOrigin from) {
    String place =
        file.place() instanceof Place.Local local ? local.path().toString() : file.name();
    Settings settings =
        new Settings(from.format(), from.text(), from.records(), from.folderColumns());
    return new FileOrder(number, file.name(), place, file.stamp(), settings);
  }

  SourceFile file(Cluster.Store store) {
    return new SourceFile(
        place.startsWith("/")
            ? new Place.Local(Path.of(place))
            : new Place.Streamed(() -> store.open(place)),
        name,
        stamp);
  }

  /** A task is stopped by the engine, and not by a request. */
  Unpacker unpacker() {
    return new Unpacker(
        settings.format(),
        settings.text().encoding(),
        settings.folderColumns() ? FolderColumns::of : file -> List.of(),
        new Cancellation());
  }

  /** For the unpacked copy, on the machine of the task. */
  static Scratch scratch() {
    return new Scratch(Path.of(System.getProperty("java.io.tmpdir")));
  }
}
