package dev.weir.connectors.spark.catalog;

import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Puts all new files in one folder. Iceberg would name folders after partition values, which may be
 * long or personal.
 */
final class OneFolder implements LocationProvider {
  private static final long serialVersionUID = 1L;

  private final @Nullable String folder;

  /** With no folder, nothing may be written. */
  OneFolder(@Nullable String folder) {
    this.folder = folder;
  }

  @Override
  public String newDataLocation(String filename) {
    if (folder == null) {
      throw new UnsupportedOperationException(ScratchCatalog.READ_ONLY_MARK);
    }
    return folder + "/" + filename;
  }

  @Override
  public String newDataLocation(PartitionSpec spec, StructLike partition, String filename) {
    return newDataLocation(filename);
  }
}
