package dev.weir.lake;

import dev.weir.lake.database.DatabaseAddress;
import dev.weir.lake.refs.Standpoint;
import dev.weir.lake.store.StoreSettings;
import dev.weir.lake.warehouse.Locations;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a lake is and how it writes.
 *
 * @param directory what relative paths in the catalog's URI and the warehouse start from
 * @param warehouse a path such as {@code lake/warehouse}, or a URL in the store
 * @param store the object store that the lake has files in, if any
 * @param lenders the lakes of other targets, by their names in lower case
 */
public record LakeSettings(
    Path directory,
    CatalogSettings catalog,
    String warehouse,
    Compression compression,
    Standpoint standpoint,
    @Nullable StoreSettings store,
    Map<String, Supplier<LakeSettings>> lenders) {
  /** The settings of a lake that reaches nothing but its own catalog and the disk. */
  public LakeSettings(
      Path directory,
      CatalogSettings catalog,
      String warehouse,
      Compression compression,
      Standpoint standpoint) {
    this(directory, catalog, warehouse, compression, standpoint, null, Map.of());
  }

  /** The settings of main. */
  public LakeSettings(Path directory, String catalog, String warehouse, Compression compression) {
    this(directory, CatalogSettings.at(catalog), warehouse, compression, Standpoint.MAIN);
  }

  public LakeSettings from(Standpoint other) {
    return new LakeSettings(directory, catalog, warehouse, compression, other, store, lenders);
  }

  /** The same lake, with the way to an object store. */
  public LakeSettings reaching(@Nullable StoreSettings other) {
    return new LakeSettings(directory, catalog, warehouse, compression, standpoint, other, lenders);
  }

  /** The same lake, from which those of some other targets can be read. */
  public LakeSettings borrowing(Map<String, Supplier<LakeSettings>> others) {
    return new LakeSettings(directory, catalog, warehouse, compression, standpoint, store, others);
  }

  /** The catalog's file and the warehouse's folder, as far as they are on this machine. */
  public List<Path> localPaths() {
    return LakeHome.written(this);
  }

  /** The database that holds Weir's own tables. */
  public DatabaseAddress database() {
    return catalog.database(directory).real();
  }

  /** Whether both name one lake, as whichever user and by whichever of its server's names. */
  public boolean isSameLakeAs(LakeSettings other) {
    DatabaseAddress database = database();
    // Databases on two servers may have one name, but not one warehouse as well.
    return database.identity().equals(other.database().identity())
        && (database.file().isPresent()
            || Locations.plain(warehouse).equals(Locations.plain(other.warehouse)));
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
