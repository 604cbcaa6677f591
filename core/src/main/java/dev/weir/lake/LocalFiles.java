package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.NewFiles;
import dev.weir.lake.disk.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/** Iceberg's file access on the local disk, without Hadoop. */
public final class LocalFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  static final LocalFiles IO = new LocalFiles(null);

  private final transient @Nullable NewFiles written;

  /** Access that notes what it writes, or that only reads if it is given nowhere to note it. */
  LocalFiles(@Nullable NewFiles written) {
    this.written = written;
  }

  /**
   * The file that a location in Iceberg's metadata names. Weir writes plain absolute paths. Other
   * writers put {@code file:} in front, and like Weir they escape nothing.
   */
  public static Path path(String location) {
    if (location.startsWith("file:")) {
      return Path.of(location.substring("file:".length()));
    }
    if (!isLocal(location)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Storage at '%s://' is not supported.",
              location.substring(0, location.indexOf("://")))
          .withHint("The warehouse and every table in it must be on a local disk.")
          .toException();
    }
    return Path.of(location);
  }

  /** Whether {@link #path} takes a location. */
  public static boolean isLocal(String location) {
    int scheme = location.indexOf("://");
    return location.startsWith("file:") || scheme <= 0 || location.indexOf('/') <= scheme;
  }

  @Override
  public InputFile newInputFile(String location) {
    return org.apache.iceberg.Files.localInput(path(location).toFile());
  }

  @Override
  public OutputFile newOutputFile(String location) {
    written().addMetadata(path(location));
    return org.apache.iceberg.Files.localOutput(path(location).toFile());
  }

  @Override
  public void deleteFile(String location) {
    Path file = path(location);
    written().remove(file);
    Storage.run("delete", file, () -> Files.deleteIfExists(file));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private NewFiles written() {
    return Objects.requireNonNull(written, "Only a stage writes to the lake");
  }
}
