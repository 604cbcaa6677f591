package dev.weir.connectors.spark.catalog;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.Configurable;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * A catalog in which a table's namespace is the location of its metadata file. It stores nothing,
 * so nobody else can come upon a staged table in it, and a killed run leaves nothing in it.
 *
 * <p>Its tables hold only classes of Iceberg's own. They reach the executors in a broadcast, which
 * is read without the session's jars.
 */
public final class ScratchCatalog implements Catalog, Configurable<Configuration> {
  /** The name that a session knows it by. */
  public static final String NAME = "weir_scratch";

  /** Begins the message of a failure to open a metadata file. */
  public static final String UNREACHABLE_MARK = "weir:unreachable:";

  /** Begins the message of a refused change. */
  public static final String READ_ONLY_MARK = "weir:read-only:";

  /** The table property that allows one commit, and names the metadata file that it writes. */
  public static final String RESULT_FILE = "weir-scratch.result-file";

  private Map<String, String> properties = Map.of();
  private @Nullable Configuration hadoop;
  private @Nullable FileIO files;

  /** All that the cluster must be sent. */
  public static List<Class<?>> classes() {
    return List.of(ScratchCatalog.class, OneCommit.class);
  }

  @Override
  public void setConf(Configuration configuration) {
    hadoop = configuration;
  }

  @Override
  public void initialize(String name, Map<String, String> given) {
    properties = given;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Table loadTable(TableIdentifier identifier) {
    String file = identifier.namespace().level(0);
    try {
      FileIO io = files();
      TableMetadata metadata = TableMetadataParser.read(io, file);
      if (isOnDisk() && metadata.properties().containsKey(RESULT_FILE)) {
        io = onDisk(RawLocalFileSystem.class);
      }
      return new BaseTable(new OneCommit(metadata, io), file, report -> {});
    } catch (RuntimeException | LinkageError failure) {
      throw new IllegalStateException(UNREACHABLE_MARK + failure, failure);
    }
  }

  private synchronized FileIO files() {
    if (files == null) {
      files =
          isOnDisk()
              ? onDisk(LocalFileSystem.class)
              : CatalogUtil.loadFileIO(
                  properties.get(CatalogProperties.FILE_IO_IMPL), properties, hadoop);
    }
    return Objects.requireNonNull(files);
  }

  private boolean isOnDisk() {
    return !properties.containsKey(CatalogProperties.FILE_IO_IMPL);
  }

  /**
   * Unless told, Hadoop looks for a plain path on the cluster's own file system. Its usual kind for
   * a disk leaves a checksum file beside each that it writes, and Iceberg cannot scan by the raw
   * one.
   */
  private FileIO onDisk(Class<? extends FileSystem> kind) {
    Configuration local = new Configuration(Objects.requireNonNull(hadoop));
    local.set(FileSystem.FS_DEFAULT_NAME_KEY, "file:///");
    local.set("fs.file.impl", kind.getName());
    local.setBoolean("fs.file.impl.disable.cache", true);
    return new HadoopFileIO(local);
  }

  @Override
  public List<TableIdentifier> listTables(Namespace namespace) {
    return List.of();
  }

  @Override
  public boolean dropTable(TableIdentifier identifier, boolean purge) {
    throw new UnsupportedOperationException(READ_ONLY_MARK);
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    throw new UnsupportedOperationException(READ_ONLY_MARK);
  }
}
