package dev.weir.lake.tree;

import dev.weir.lake.LocalFiles;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Reads each file where it now is, and keeps a list of new files until they are synced. */
public final class TreeFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient UnaryOperator<String> locator;
  private final transient Set<Path> unsynced = new TreeSet<>();

  public TreeFiles(UnaryOperator<String> locator) {
    this.locator = locator;
  }

  /** For a lake whose files are where its metadata says. */
  public TreeFiles() {
    this(UnaryOperator.identity());
  }

  public boolean exists(String location) {
    return !Files.notExists(LocalFiles.path(locator.apply(location)));
  }

  public Metadata read(Kind kind, String location) {
    return Storage.get(
        "read the metadata file",
        locator.apply(location),
        () -> {
          try {
            return Metadata.read(kind, newInputFile(location));
          } catch (IllegalArgumentException notIcebergMetadata) {
            throw new IOException(notIcebergMetadata);
          }
        });
  }

  /** Writes a relation's next metadata file, and gives its location. */
  public String write(Metadata metadata, String previous) {
    String next = metadata.nextFile(previous);
    Storage.run("write", next, () -> metadata.write(newOutputFile(next)));
    return next;
  }

  /** Notes a file that was written in another way. */
  public void include(String location) {
    // A folder that is there already costs little to sync, and any of them may be new.
    Path path = LocalFiles.path(location);
    while (path != null && Files.isReadable(path) && unsynced.add(path)) {
      path = path.getParent();
    }
  }

  /** Returns once all new files are durable. */
  public void sync() {
    DiskSync.all(unsynced);
    unsynced.clear();
  }

  @Override
  public InputFile newInputFile(String location) {
    return org.apache.iceberg.Files.localInput(LocalFiles.path(locator.apply(location)).toFile());
  }

  @Override
  public OutputFile newOutputFile(String location) {
    Path file = LocalFiles.path(location);
    Path folder = Objects.requireNonNull(file.getParent());
    DiskSync.createDirectories(folder);
    unsynced.addAll(List.of(file, folder));
    return org.apache.iceberg.Files.localOutput(file.toFile());
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("Only the sweep deletes " + location);
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
