package dev.weir.lake.iceberg;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * A table's metadata.
 *
 * @param origin as its file has it; null for a table that no file holds yet
 * @param current with every change since then in {@link TableMetadata#changes}
 */
public record TableState(@Nullable TableMetadata origin, TableMetadata current)
    implements Metadata {
  /** The format that every Iceberg reader knows. */
  public static final int FORMAT_VERSION = 2;

  /** The key under which a snapshot's summary holds the live rows. */
  public static final String LIVE_ROWS = "weir.live-rows";

  /**
   * The key under which a summary holds what stands for its rows, if the snapshot's id does not.
   */
  public static final String ROWS_OF = "weir.rows-of";

  static TableState replay(@Nullable TableMetadata origin, IcebergChange change) {
    change.requirements().forEach(requirement -> requirement.validate(origin));
    TableMetadata.Builder builder =
        origin == null
            ? TableMetadata.buildFromEmpty(FORMAT_VERSION)
            : TableMetadata.buildFrom(origin);
    change.updates().forEach(update -> update.applyTo(builder));
    return new TableState(origin, builder.build());
  }

  /** The live rows, or null if another writer's deletes make them unknown without a scan. */
  static @Nullable Long rows(TableMetadata metadata) {
    Snapshot snapshot = metadata.currentSnapshot();
    if (snapshot == null) {
      return 0L;
    }
    Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
    String rows =
        "0".equals(summary.get(SnapshotSummary.TOTAL_DELETE_FILES_PROP))
            ? summary.get(SnapshotSummary.TOTAL_RECORDS_PROP)
            : summary.get(LIVE_ROWS);
    return rows == null ? null : Long.valueOf(rows);
  }

  /** The table as Iceberg's API shows it, refusing every commit. */
  public Table readOnly(String name, FileIO io) {
    return new BaseTable(new StaticTableOperations(current, io), name, report -> {});
  }

  @Override
  public Kind kind() {
    return Kind.TABLE;
  }

  @Override
  public String location() {
    return current.location();
  }

  @Override
  public Schema schema() {
    return current.schema();
  }

  @Override
  public Map<String, String> properties() {
    return current.properties();
  }

  @Override
  public Summary summary() {
    Snapshot snapshot = current.currentSnapshot();
    Long snapshotId = snapshot == null ? null : snapshot.snapshotId();
    return new Summary(
        uuid(), snapshotId, current.currentSchemaId(), versionOf(snapshot), rows(current));
  }

  /** The latest snapshot that has a data version, given the table's present columns. */
  public Optional<Snapshot> snapshotWith(String dataVersion) {
    List<Snapshot> snapshots = current.snapshots();
    for (int index = snapshots.size() - 1; index >= 0; index--) {
      if (versionOf(snapshots.get(index)).equals(dataVersion)) {
        return Optional.of(snapshots.get(index));
      }
    }
    return Optional.empty();
  }

  /** What a snapshot adds to the data version. Compaction hands it on. */
  public static String rowsOf(Snapshot snapshot) {
    Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
    return summary.getOrDefault(ROWS_OF, Long.toString(snapshot.snapshotId()));
  }

  private String versionOf(@Nullable Snapshot snapshot) {
    return dataVersion(List.of(uuid(), snapshot == null ? "null" : rowsOf(snapshot)));
  }

  /** The first format version lets a table have no UUID. */
  private String uuid() {
    return Objects.requireNonNullElse(current.uuid(), current.location());
  }

  @Override
  public IcebergChange change() {
    List<MetadataUpdate> updates = current.changes();
    return new IcebergChange(
        origin == null
            ? UpdateRequirements.forCreateTable(updates)
            : UpdateRequirements.forUpdateTable(origin, updates),
        updates);
  }

  @Override
  public void write(OutputFile file) {
    TableMetadataParser.write(current, file);
  }
}
