package dev.weir.load.tables.iceberg;

import dev.weir.load.tables.Depot;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's file access, for reading a depot. */
final class DepotFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Depot depot;

  DepotFiles(Depot depot) {
    this.depot = depot;
  }

  Depot depot() {
    return depot;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location, org.apache.iceberg.Files.localInput(depot.local(location).toFile()));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("A source is only read");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("A source is only read");
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  /** Iceberg tells a file's format by its name, which a downloaded copy does not have. */
  private record Input(String location, InputFile copy) implements InputFile {
    @Override
    public long getLength() {
      return copy.getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return copy.newStream();
    }

    @Override
    public boolean exists() {
      return copy.exists();
    }
  }
}
