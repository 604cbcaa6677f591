package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.TreeFiles;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

/** One state of an Iceberg table. */
public final class LakeTable extends RelationState implements Relation {
  LakeTable(RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    super(name, token, content, provenance);
  }

  /** The Iceberg table, for reading only. {@link LocalFiles#path} gives the path of its files. */
  public Table table() {
    return metadata().readOnly(name().toString(), LocalFiles.IO);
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
        .filter(LakeTable::isKept)
        .map(snapshot -> TableFiles.of(metadata(), snapshot));
  }

  /** The live rows, with no scan. Unknown only once an outside writer has left delete files. */
  public OptionalLong rowCount() {
    Long rows = content().summary().get().rows();
    return rows == null ? OptionalLong.empty() : OptionalLong.of(rows);
  }

  /** The metadata of a past state lists snapshots that may have expired since. */
  private static boolean isKept(Snapshot snapshot) {
    String list = snapshot.manifestListLocation();
    return list == null || new TreeFiles().exists(list);
  }

  @Override
  TableState metadata() {
    return (TableState) super.metadata();
  }
}
