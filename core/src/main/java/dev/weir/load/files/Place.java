package dev.weir.load.files;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Where a listed file's bytes are. */
public sealed interface Place permits Place.Local, Place.Streamed, RemoteObject {
  /** What is done with a file's stored bytes. It reads them to their end, and may be repeated. */
  interface Reading<T> {
    T apply(InputStream stored) throws IOException;
  }

  <T> T read(SourceFile file, Reading<T> reading) throws IOException;

  /** Whether the file is still as it was listed. */
  boolean holds(SourceFile file);

  /** A file on this machine. */
  record Local(Path path) implements Place {
    @Override
    public <T> T read(SourceFile file, Reading<T> reading) throws IOException {
      try (InputStream stored = new FileInputStream(path.toFile())) {
        return reading.apply(stored);
      }
    }

    @Override
    public boolean holds(SourceFile file) {
      return file.stamp().equals(SourceFile.stamp(path, file.name()));
    }
  }

  /** An object as a task on a cluster reads it. Whoever listed it sees that it has not changed. */
  record Streamed(Supplier<InputStream> content) implements Place {
    @Override
    public <T> T read(SourceFile file, Reading<T> reading) throws IOException {
      try (InputStream stored = content.get()) {
        return reading.apply(stored);
      }
    }

    @Override
    public boolean holds(SourceFile file) {
      return true;
    }
  }
}
