package dev.weir.lake.warehouse;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one write's data or delete files. An engine that reaches the warehouse itself
 * writes below {@link #location}. One that writes only to a disk uses {@link #directory}, and then
 * {@link #store}.
 */
public final class DataFolder {
  private final Volume volume;
  private final String location;
  private @Nullable Path directory;

  /** A folder that no other write has had, in the folder of a table. */
  public DataFolder(Warehouse warehouse, String tableFolder) {
    this.volume = warehouse.volume(tableFolder);
    this.location = Locations.plain(tableFolder) + "/data/" + UUID.randomUUID();
  }

  public String location() {
    return location;
  }

  /** An existing directory for the files: on a disk, the folder itself. */
  public Path directory() {
    if (directory == null) {
      directory = volume.directoryFor(location);
    }
    return directory;
  }

  /** Where a file in the directory is once it has been stored. */
  public String locationOf(Path file) {
    return location + "/" + directory().relativize(file);
  }

  /** Returns once some finished files of the directory are at their locations. */
  public void store(List<Path> files) {
    Map<Path, String> places = new LinkedHashMap<>();
    files.forEach(file -> places.put(file, locationOf(file)));
    volume.place(places);
  }
}
