package dev.weir.lake;

import dev.weir.lake.refs.Standpoint;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a lake is and how it writes.
 *
 * @param directory what relative paths in the catalog's URI and the warehouse start from
 * @param catalog a URI such as {@code jdbc:sqlite:lake/catalog.db}
 * @param warehouse a path such as {@code lake/warehouse}
 */
public record LakeSettings(
    Path directory,
    String catalog,
    String warehouse,
    Compression compression,
    Standpoint standpoint) {
  /** The settings of main. */
  public LakeSettings(Path directory, String catalog, String warehouse, Compression compression) {
    this(directory, catalog, warehouse, compression, Standpoint.MAIN);
  }

  public LakeSettings from(Standpoint other) {
    return new LakeSettings(directory, catalog, warehouse, compression, other);
  }

  /** The catalog's file and a local warehouse's folder, whether or not they exist. */
  public List<Path> localPaths() {
    return LakeHome.written(this);
  }

  /** The file whose bytes are the lake's locks. */
  public Path lockFile() {
    return LakeHome.of(this).lockFile();
  }

  /** Whether a file is the lake's own, or would be, by whatever links it is named. */
  public boolean contains(Path path) {
    return LakeHome.of(this).contains(path);
  }

  /** The default lake of a project. */
  public static LakeSettings inProject(Path directory) {
    return new LakeSettings(
        directory, "jdbc:sqlite:lake/catalog.db", "lake/warehouse", Compression.SNAPPY);
  }
}
