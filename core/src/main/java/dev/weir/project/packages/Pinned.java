package dev.weir.project.packages;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One exact version of a package.
 *
 * @param name the folder that it is installed as
 * @param entry what the lock file says of it, which is enough to get the same files again
 * @param origin where it comes from and in which version, to show
 * @param needs the packages that it lists in turn
 */
record Pinned(
    String name, Map<String, String> entry, String origin, List<Wanted> needs, Content content) {
  /** Puts the package's files at a path that does not exist yet. */
  @FunctionalInterface
  interface Content {
    void placeAt(Path folder) throws IOException;
  }
}
