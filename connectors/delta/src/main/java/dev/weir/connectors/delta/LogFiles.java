package dev.weir.connectors.delta;

import dev.weir.load.tables.Depot;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import java.util.Optional;

/** Kernel's file access, for reading a depot. */
record LogFiles(Depot depot) implements FileIO {
  static UnsupportedOperationException onlyRead() {
    return new UnsupportedOperationException("A source is only read");
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
    String folder = first.substring(0, first.lastIndexOf('/') + 1);
    List<Depot.Entry> entries = depot.list(folder);
    if (entries.isEmpty()) {
      throw new FileNotFoundException(folder);
    }
    return Utils.toCloseableIterator(
        entries.stream()
            .map(
                each ->
                    FileStatus.of(
                        folder + each.name(), each.size(), each.modified().toEpochMilli()))
            .filter(file -> file.getPath().compareTo(first) >= 0)
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String location) throws IOException {
    File file = local(location);
    return FileStatus.of(location, file.length(), file.lastModified());
  }

  @Override
  public String resolvePath(String written) {
    String location = depot.resolve(written);
    return location.startsWith("/") ? "file:" + location : location;
  }

  @Override
  public InputFile newInputFile(String location, long size) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return local(location).length();
      }

      @Override
      public String path() {
        return location;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new Input(new RandomAccessFile(local(location), "r"));
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String location) {
    throw onlyRead();
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw onlyRead();
  }

  @Override
  public boolean delete(String location) {
    throw onlyRead();
  }

  @Override
  public void copyFileAtomically(String source, String target, boolean overwrite) {
    throw onlyRead();
  }

  /** Kernel looks for files that need not be there, and knows that by this exception. */
  private File local(String location) throws FileNotFoundException {
    try {
      return depot.local(location).toFile();
    } catch (Depot.MissingFile missing) {
      FileNotFoundException failure = new FileNotFoundException(location);
      failure.initCause(missing);
      throw failure;
    }
  }

  private static final class Input extends SeekableInputStream {
    private final RandomAccessFile file;

    Input(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public long getPos() throws IOException {
      return file.getFilePointer();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public void readFully(byte[] buffer, int start, int length) throws IOException {
      file.readFully(buffer, start, length);
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] buffer, int start, int length) throws IOException {
      return file.read(buffer, start, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
