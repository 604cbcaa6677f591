package dev.weir.ops.export;

import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.disk.DiskSync;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Set;

/**
 * A file outside the lake.
 *
 * @param path without symbolic links
 */
public record OutputFile(Path path) {
  /** Makes a file, and tells how many rows it has. */
  public interface Content {
    long writeTo(Path file) throws IOException;
  }

  public static OutputFile at(Path named, LakeSettings lake) {
    try {
      Path path = Folders.real(named);
      if (lake.contains(path)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s belongs to the lake.", named)
            .withHint("Export to a place outside its catalog and its warehouse.")
            .toException();
      }
      if (Files.exists(path) && !Files.isRegularFile(path)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s is not a plain file.", named)
            .withHint("Name a file. 'weir sql --format' writes to standard output.")
            .toException();
      }
      return new OutputFile(path);
    } catch (IOException failure) {
      throw failed(named, failure);
    }
  }

  /**
   * Has the content made in a hidden folder nearby, and then renames it into place. A file that was
   * there is whole until then, and hands on its permissions.
   */
  public long replaceWith(Content content) {
    Path parent = Objects.requireNonNull(path.getParent());
    Path nearest = parent;
    while (!Files.exists(nearest)) {
      nearest = Objects.requireNonNull(nearest.getParent());
    }
    try {
      Path hidden = Files.createTempDirectory(nearest, ".weir-");
      try {
        Path made = hidden.resolve("export");
        long rows = content.writeTo(made);
        DiskSync.all(Set.of(made));
        if (Files.exists(path)) {
          Files.setPosixFilePermissions(made, Files.getPosixFilePermissions(path));
        }
        DiskSync.createDirectories(parent);
        Files.move(made, path, StandardCopyOption.ATOMIC_MOVE);
        DiskSync.all(Set.of(parent));
        return rows;
      } finally {
        Folders.delete(hidden);
      }
    } catch (IOException failure) {
      throw failed(path, failure);
    }
  }

  private static RuntimeException failed(Path path, IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write %s: %s", path, failure)
        .toException(failure);
  }
}
