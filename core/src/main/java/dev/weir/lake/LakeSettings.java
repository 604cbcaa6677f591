package dev.weir.lake;

import dev.weir.lake.database.DatabaseAddress;
import dev.weir.lake.refs.Standpoint;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a lake is and how it writes.
 *
 * @param directory what relative paths in the catalog's URI and the warehouse start from
 * @param warehouse a path such as {@code lake/warehouse}
 */
public record LakeSettings(
    Path directory,
    CatalogSettings catalog,
    String warehouse,
    Compression compression,
    Standpoint standpoint) {
  /** The settings of main. */
  public LakeSettings(Path directory, String catalog, String warehouse, Compression compression) {
    this(directory, CatalogSettings.at(catalog), warehouse, compression, Standpoint.MAIN);
  }

  public LakeSettings from(Standpoint other) {
    return new LakeSettings(directory, catalog, warehouse, compression, other);
  }

  /** The catalog's file and the warehouse's folder, as far as they are on this machine. */
  public List<Path> localPaths() {
    return LakeHome.written(this);
  }

  /** The database that holds Weir's own tables. */
  public DatabaseAddress database() {
    return catalog.database(directory).real();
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
