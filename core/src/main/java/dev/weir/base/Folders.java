package dev.weir.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Finds and removes folders. */
public final class Folders {
  private Folders() {}

  /** An absolute path without symbolic links, as far as it exists. */
  public static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath();
    }
    return real(parent).resolve(path.getFileName()).normalize();
  }

  /** Deletes a file or a folder with all in it, if it exists. A link is removed, not followed. */
  public static void delete(Path top) throws IOException {
    if (Files.exists(top, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(top)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      } catch (UncheckedIOException failure) {
        throw failure.getCause();
      }
    }
  }
}
