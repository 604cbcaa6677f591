package dev.weir.project.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files under {@code target/}. Any of them can be made again, so none is synced. */
public final class TargetFiles {
  private TargetFiles() {}

  public static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "The file cannot be written: %s", failure)
          .at(Location.of(file.toString()))
          .withHint("Make the folder writable, or choose another with --target-path.")
          .toException(failure);
    }
  }
}
