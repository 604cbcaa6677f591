package dev.weir.connectors.spark.catalog;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.Configurable;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * A catalog in which a table's namespace is the location of its metadata file. It stores nothing,
 * so nobody else can come upon a staged table in it, and a killed run leaves nothing in it.
 */
public final class ScratchCatalog implements Catalog, Configurable<Object> {
  /** The name that a session knows it by. */
  public static final String NAME = "weir_scratch";

  /** Begins the message of a failure to open a metadata file. */
  public static final String UNREACHABLE_MARK = "weir:unreachable:";

  /** Begins the message of a refused change. */
  public static final String READ_ONLY_MARK = "weir:read-only:";

  /** The table property that allows one commit, and names the metadata file that it writes. */
  public static final String RESULT_FILE = "weir-scratch.result-file";

  private Map<String, String> properties = Map.of();
  private @Nullable Object hadoop;
  private @Nullable FileIO files;

  /** All that the cluster must be sent. */
  public static List<Class<?>> classes() {
    return List.of(ScratchCatalog.class, OneCommit.class, OneFolder.class, DiskFiles.class);
  }

  @Override
  public void setConf(Object configuration) {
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
      return new BaseTable(
          new OneCommit(TableMetadataParser.read(io, file), io), file, report -> {});
    } catch (RuntimeException | LinkageError failure) {
      throw new IllegalStateException(UNREACHABLE_MARK + failure, failure);
    }
  }

  private synchronized FileIO files() {
    if (files == null) {
      String kind = properties.get(CatalogProperties.FILE_IO_IMPL);
      files = kind == null ? new DiskFiles() : CatalogUtil.loadFileIO(kind, properties, hadoop);
    }
    return Objects.requireNonNull(files);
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
