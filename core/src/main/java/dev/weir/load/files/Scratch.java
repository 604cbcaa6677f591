package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Short-lived files that only their owner can read. It is thread-safe. */
public final class Scratch implements AutoCloseable {
  private final Path directory;
  private final List<Path> files = new ArrayList<>();

  /** The directory is made when the first file is. */
  public Scratch(Path directory) {
    this.directory = directory;
  }

  public synchronized Path newFile() {
    try {
      Path file = Files.createTempFile(Files.createDirectories(directory), "load-", ".tmp");
      files.add(file);
      return file;
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }

  public WeirException cannotWrite(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "A working copy cannot be kept here (%s).", failure)
        .at(Location.of(directory.toString()))
        .withHint("See that the disk has room and that the folder can be written.")
        .toException(failure);
  }

  /** Deletes the files. */
  @Override
  public synchronized void close() {
    try {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }
}
