package dev.weir.lake.store;

import java.nio.file.Path;
import java.util.Map;

/** Files of a store on this machine's disk, where they stay until this is closed. */
public final class LocalCopies implements AutoCloseable {
  /** For files that are all on a disk anyway. */
  public static final LocalCopies NONE = new LocalCopies(Map.of());

  private final Map<String, Path> paths;

  /**
   * @param paths by location
   */
  public LocalCopies(Map<String, Path> paths) {
    this.paths = paths;
  }

  /** Where a location's copy is. A local one needs none, and comes back as it is. */
  public String of(String location) {
    Path copy = paths.get(location);
    return copy == null ? location : copy.toString();
  }

  /** One that cannot be deleted now goes with its command's folder. */
  @Override
  public void close() {
    paths.values().forEach(path -> path.toFile().delete());
  }
}
