package dev.weir.lake.iceberg;

import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;

/** A table whose commits write manifests, but change its metadata only in memory. */
public final class MemoryTable implements TableOperations {
  private final String name;
  private final FileIO io;
  private TableMetadata metadata;

  public MemoryTable(String name, TableMetadata metadata, FileIO io) {
    this.name = name;
    this.metadata = metadata;
    this.io = io;
  }

  /** The table as Iceberg's API shows it. */
  public Table table() {
    return new BaseTable(this, name, report -> {});
  }

  public void update(UnaryOperator<TableMetadata> change) {
    metadata = change.apply(metadata);
  }

  /** Commits a snapshot that makes the table's live rows more, or fewer, by a number. */
  public void commitSnapshot(SnapshotUpdate<?> update, long rowsGained) {
    Long rows = TableState.rows(metadata);
    if (rows != null) {
      update.set(TableState.LIVE_ROWS, Long.toString(rows + rowsGained));
    }
    // Iceberg waits for its worker pool by polling with sleeps, which outlast a small commit.
    ExecutorService thisThread = MoreExecutors.newDirectExecutorService();
    update.scanManifestsWith(thisThread);
    update.writeManifestsWith(thisThread, 1);
    update.commit();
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
    if (!base.equals(metadata)) {
      throw new CommitFailedException("Two changes to %s overlap", name);
    }
    metadata = next;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    return metadata.location() + "/metadata/" + fileName;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(metadata.location(), metadata.properties());
  }
}
