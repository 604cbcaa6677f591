package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The working files of one session, which only their owner can read. */
final class ScratchFiles {
  private final Database database;
  private final List<Path> files = new ArrayList<>();

  ScratchFiles(Database database) {
    this.database = database;
  }

  Path newFile() {
    try {
      Path file = Files.createTempFile(database.scratchDirectory(), "rows-", ".parquet");
      files.add(file);
      return file;
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  void delete() {
    try {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private static RuntimeException failed(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "A working file cannot be kept: %s", failure)
        .withHint("See that the disk of the target folder has room and can be written.")
        .toException(failure);
  }
}
