package dev.weir.lake.tree;

import dev.weir.lake.disk.Storage;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Reads each file where it now is, and keeps a list of new files until they are synced. */
public final class TreeFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Warehouse warehouse;
  private final transient UnaryOperator<String> locator;
  private final transient Set<String> unsynced = new TreeSet<>();

  public TreeFiles(Warehouse warehouse, UnaryOperator<String> locator) {
    this.warehouse = warehouse;
    this.locator = locator;
  }

  /** For a lake whose files are where its metadata says. */
  public TreeFiles(Warehouse warehouse) {
    this(warehouse, UnaryOperator.identity());
  }

  /** Whether a location is on storage that the lake has access to. */
  public boolean reaches(String location) {
    return warehouse.reaches(locator.apply(location));
  }

  public boolean exists(String location) {
    return warehouse.exists(locator.apply(location));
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
    Optional<String> next = Optional.of(Locations.plain(location));
    while (next.isPresent() && unsynced.add(next.get())) {
      next = Locations.parent(next.get());
    }
  }

  /** Returns once all new files are durable. */
  public void sync() {
    warehouse.sync(unsynced);
    unsynced.clear();
  }

  @Override
  public InputFile newInputFile(String location) {
    return warehouse.io().newInputFile(locator.apply(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    include(location);
    return warehouse.volume(location).output(location);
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
