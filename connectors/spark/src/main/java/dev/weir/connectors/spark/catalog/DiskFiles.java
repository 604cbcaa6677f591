package dev.weir.connectors.spark.catalog;

import java.io.File;
import java.util.Map;
import org.apache.iceberg.Files;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Files on a disk that the cluster shares. Hadoop would look for a plain path on its default file
 * system, and leave a checksum file beside each that it writes.
 */
public final class DiskFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  @Override
  public InputFile newInputFile(String location) {
    return Files.localInput(file(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return Files.localOutput(file(location));
  }

  @Override
  public void deleteFile(String location) {
    file(location).delete();
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private static File file(String location) {
    return new File(location.replaceFirst("^file:", ""));
  }
}
