package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.warehouse.Warehouse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

/** One state of an Iceberg table. */
public final class LakeTable extends RelationState implements Relation {
  private final boolean otherFiles;

  LakeTable(RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    this(name, token, content, provenance, false);
  }

  LakeTable(
      RelationName name,
      String token,
      Content content,
      Supplier<Provenance> provenance,
      boolean otherFiles) {
    super(name, token, content, provenance);
    this.otherFiles = otherFiles;
  }

  /** Whether its {@link #files} were chosen for it, and are not those that {@link #table} lists. */
  public boolean hasOtherFiles() {
    return otherFiles;
  }

  /** The Iceberg table, for reading only. */
  public Table table() {
    return metadata().readOnly(name().toString(), warehouse().io());
  }

  /** The way to its files. */
  public Warehouse warehouse() {
    return content().warehouse();
  }

  /** The data files in the order of their writing, each with its statistics and delete files. */
  public List<FileScanTask> files() {
    return content().files().get();
  }

  /**
   * As {@link #files}, but maybe without sequence numbers, which spares a new table its manifests.
   */
  public List<FileScanTask> filesToRead() {
    return content().written().orElseGet(this::files);
  }

  /**
   * The files that the table had under an earlier data version. Empty if it had other columns then,
   * or if its snapshots no longer tell.
   */
  public Optional<List<FileScanTask>> filesAt(String dataVersion) {
    return metadata()
        .snapshotWith(dataVersion)
        .filter(this::isKept)
        .map(snapshot -> TableFiles.of(warehouse(), metadata(), snapshot));
  }

  /** When the table got the rows of a data version. Empty if its snapshots no longer tell. */
  public Optional<Instant> reachedAt(String dataVersion) {
    List<Snapshot> snapshots = metadata().current().snapshots();
    return metadata()
        .snapshotWith(dataVersion)
        .map(TableState::rowsOf)
        .flatMap(
            rows ->
                snapshots.stream().filter(each -> TableState.rowsOf(each).equals(rows)).findFirst())
        .map(snapshot -> Instant.ofEpochMilli(snapshot.timestampMillis()));
  }

  /** The live rows, with no scan. Unknown only once an outside writer has left delete files. */
  public OptionalLong rowCount() {
    Long rows = content().summary().get().rows();
    return rows == null ? OptionalLong.empty() : OptionalLong.of(rows);
  }

  /** The metadata of a past state lists snapshots that may have expired since. */
  private boolean isKept(Snapshot snapshot) {
    String list = snapshot.manifestListLocation();
    return list == null || warehouse().exists(list);
  }

  @Override
  TableState metadata() {
    return (TableState) super.metadata();
  }
}
