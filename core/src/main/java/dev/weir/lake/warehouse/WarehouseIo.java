package dev.weir.lake.warehouse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/** Iceberg's file access, on whichever volume a location names. */
final class WarehouseIo implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Warehouse warehouse;
  private final transient @Nullable NewFiles written;

  /** Access that notes what it writes, or that only reads if it is given nowhere to note it. */
  WarehouseIo(Warehouse warehouse, @Nullable NewFiles written) {
    this.warehouse = warehouse;
    this.written = written;
  }

  @Override
  public InputFile newInputFile(String location) {
    return warehouse.volume(location).input(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    written().addMetadata(location);
    return warehouse.volume(location).output(location);
  }

  @Override
  public void deleteFile(String location) {
    written().remove(location);
    warehouse.volume(location).delete(List.of(location));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private NewFiles written() {
    return Objects.requireNonNull(written, "Only a stage writes to the lake");
  }
}
