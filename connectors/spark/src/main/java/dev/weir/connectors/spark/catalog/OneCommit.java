package dev.weir.connectors.spark.catalog;

import java.util.Map;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table whose commit only writes its new metadata to the file that the old names for that. */
final class OneCommit implements TableOperations {
  private final FileIO io;
  private volatile TableMetadata metadata;

  OneCommit(TableMetadata metadata, FileIO io) {
    this.metadata = metadata;
    this.io = io;
  }

  @Override
  public TableMetadata current() {
    return metadata;
  }

  @Override
  public TableMetadata refresh() {
    return metadata;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    TableMetadataParser.write(next, io.newOutputFile(resultFile()));
    metadata = next;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    String result = resultFile();
    return result.substring(0, result.lastIndexOf('/') + 1) + fileName;
  }

  /**
   * Iceberg would name folders after partition values, which may be long or personal. Its layout
   * for object stores does without them.
   */
  @Override
  public LocationProvider locationProvider() {
    resultFile();
    String folder = metadata.property(TableProperties.WRITE_DATA_LOCATION, "");
    return LocationProviders.locationsFor(
        folder,
        Map.of(
            TableProperties.WRITE_DATA_LOCATION,
            folder,
            TableProperties.OBJECT_STORE_ENABLED,
            Boolean.toString(!metadata.spec().fields().isEmpty()),
            TableProperties.WRITE_OBJECT_STORE_PARTITIONED_PATHS,
            "false"));
  }

  private String resultFile() {
    String file = metadata.properties().get(ScratchCatalog.RESULT_FILE);
    if (file == null) {
      throw new UnsupportedOperationException(ScratchCatalog.READ_ONLY_MARK);
    }
    return file;
  }
}
