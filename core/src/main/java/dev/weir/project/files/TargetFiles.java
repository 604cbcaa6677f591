package dev.weir.project.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.UUID;

/** Writes the files under {@code target/}. Any of them can be made again, so none is synced. */
public final class TargetFiles {
  private TargetFiles() {}

  public static void write(Path file, String text) {
    try {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      File old = file.toFile();
      if (old.isFile()
          && old.length() == bytes.length
          && Arrays.equals(Files.readAllBytes(file), bytes)) {
        return;
      }
      if (!old.getParentFile().isDirectory()) {
        Files.createDirectories(file.getParent());
      }
      Files.write(file, bytes);
    } catch (IOException failure) {
      throw unwritable(file, failure);
    }
  }

  /** What a file is to hold. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream output) throws IOException;
  }

  /** Writes beside a file and then moves, so that the old one can be read until the last moment. */
  public static void replace(Path file, Content content) {
    Path partial = file.resolveSibling("." + file.getFileName() + "-" + UUID.randomUUID());
    try {
      Files.createDirectories(file.getParent());
      try {
        try (OutputStream output = Files.newOutputStream(partial)) {
          content.writeTo(output);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException failure) {
      throw unwritable(file, failure);
    }
  }

  private static WeirException unwritable(Path file, IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "The file cannot be written: %s", failure)
        .at(Location.of(file.toString()))
        .withHint("Make the folder writable, or choose another with --target-path.")
        .toException(failure);
  }
}
