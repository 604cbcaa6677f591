package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.iceberg.MemoryTable;
import dev.weir.lake.iceberg.SnapshotWindow;
import dev.weir.lake.iceberg.TableShapes;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.lake.warehouse.NewFiles;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateSchema;
import org.jspecify.annotations.Nullable;

/**
 * Changes to one table, by one thread. The stage shows none of them until {@link #apply}, so a
 * query can read the old table while its new files are written, and a failed edit needs no undoing.
 */
public final class TableEdit {
  /** What an edit begins with. */
  enum Start {
    CREATED,
    REBUILT,
    EXISTING
  }

  private final Stage stage;
  private final RelationName name;
  private final @Nullable RelationState old;
  private final TableState first;
  private final Start start;
  private final NewFiles files;
  private final MemoryTable memory;

  /** The table's files, as long as its only snapshot is one that this edit appended. */
  private @Nullable List<FileScanTask> written;

  TableEdit(
      Stage stage, RelationName name, @Nullable RelationState old, TableState first, Start start) {
    this.stage = stage;
    this.name = name;
    this.old = old;
    this.first = first;
    this.start = start;
    this.files = stage.newFiles(first);
    this.memory = new MemoryTable(name.toString(), first.current(), files.io());
    if (start == Start.CREATED && !stage.home().mayShare(first.location())) {
      files.includeFolder();
    }
  }

  /** The table with the edit so far, for reading only. */
  public Table table() {
    return state().readOnly(name.toString(), warehouse().io());
  }

  /** The columns, with the field ids that new files must carry. */
  public Schema schema() {
    return memory.current().schema();
  }

  /** The partition spec that new data files must follow. */
  public PartitionSpec spec() {
    return memory.current().spec();
  }

  /** The codec of new files, which is also the table's {@code write.parquet.compression-codec}. */
  public Compression compression() {
    return stage.compression();
  }

  /** The way to the table's files. */
  public Warehouse warehouse() {
    return stage.warehouse();
  }

  /** An empty folder for new data or delete files. Every new file must lie under one. */
  public DataFolder newDataFolder() {
    return files.newDataFolder();
  }

  /** Adds, renames, widens or drops columns. The edit commits the update. */
  public void evolveSchema(Consumer<UpdateSchema> change) {
    UpdateSchema update = memory.table().updateSchema();
    change.accept(update);
    update.commit();
  }

  /** Partitions later files in another way. The spec is built on {@link #schema}. */
  public void setSpec(PartitionSpec spec) {
    memory.update(table -> TableShapes.repartition(table, spec));
  }

  /** Sorts later files in another way. The order is built on {@link #schema}. */
  public void setSortOrder(SortOrder order) {
    memory.update(table -> table.replaceSortOrder(order));
  }

  /** Sets properties. A rebuild starts with none whose key begins with {@code weir.}. */
  public void setProperties(Map<String, String> properties) {
    Map<String, String> different = new TreeMap<>(properties);
    different.entrySet().removeAll(memory.current().properties().entrySet());
    memory.update(table -> TableMetadata.buildFrom(table).setProperties(different).build());
  }

  public void removeProperties(Set<String> keys) {
    Set<String> present = new TreeSet<>(keys);
    present.retainAll(memory.current().properties().keySet());
    memory.update(table -> TableMetadata.buildFrom(table).removeProperties(present).build());
  }

  /**
   * Refuses deletes under a spec that has lost a column. Iceberg loses a partition's value when its
   * column is gone, and then cannot read the table.
   */
  public void requireSourcesOf(PartitionSpec spec) {
    for (PartitionField field : spec.fields()) {
      if (schema().findField(field.sourceId()) == null) {
        throw Problem.of(
                ErrorCode.NOT_SUPPORTED,
                "Cannot change rows in files that are partitioned by '%s', whose column was dropped.",
                field.name())
            .withHint("Rewrite the table's files with the engine that dropped the column.")
            .toException();
      }
    }
  }

  /** Adds rows. With no files it changes nothing. */
  public void append(List<DataFile> added) {
    change(new FileChanges(added, List.of(), List.of(), List.of(), 0));
  }

  /** Adds and removes rows in one snapshot. Files without rows are left out. */
  public void change(FileChanges changes) {
    List<DataFile> data = take(changes.addedData());
    List<DeleteFile> deletes = take(changes.addedDeletes());
    long gained = data.stream().mapToLong(DataFile::recordCount).sum() - changes.deletedRows();
    if (!deletes.isEmpty()
        || !changes.removedData().isEmpty()
        || !changes.removedDeletes().isEmpty()) {
      RowDelta delta = memory.table().newRowDelta().validateDeletedFiles();
      data.forEach(delta::addRows);
      deletes.forEach(delta::addDeletes);
      changes.removedData().forEach(delta::removeRows);
      changes.removedDeletes().forEach(delta::removeDeletes);
      commit(delta, gained);
    } else if (!data.isEmpty()) {
      // With no manifests to merge, a fast append gives the same and reads nothing back.
      boolean isFirst = memory.current().currentSnapshot() == null;
      AppendFiles append = isFirst ? memory.table().newFastAppend() : memory.table().newAppend();
      data.forEach(append::appendFile);
      commit(append, gained);
      written = isFirst ? TableFiles.whole(memory.current(), data) : null;
    }
  }

  /**
   * Puts files in the place of others that hold the same rows, in a snapshot whose operation is
   * {@code replace}. The data version stays.
   */
  public void compact(FileChanges changes) {
    RewriteFiles rewrite =
        memory
            .table()
            .newRewrite()
            .validateFromSnapshot(memory.current().currentSnapshot().snapshotId());
    // The rows keep their age, so they are still read before those that were written after them.
    changes.removedData().stream()
        .mapToLong(DataFile::dataSequenceNumber)
        .max()
        .ifPresent(rewrite::dataSequenceNumber);
    take(changes.addedData()).forEach(rewrite::addFile);
    take(changes.addedDeletes()).forEach(rewrite::addFile);
    changes.removedData().forEach(rewrite::deleteFile);
    changes.removedDeletes().forEach(rewrite::deleteFile);
    rewrite.set(TableState.ROWS_OF, TableState.rowsOf(memory.current().currentSnapshot()));
    commit(rewrite, 0);
  }

  /** Puts the edit into the stage. A rebuild that wrote the same bytes again changes nothing. */
  public LakeTable apply() {
    if (start != Start.EXISTING && memory.current().currentSnapshot() == null) {
      // Readers take the last entry of the snapshot log for the present, so emptiness needs one.
      commit(memory.table().newAppend(), 0);
    }
    if (old instanceof LakeTable table && changesNothingIn(table.metadata().current())) {
      return stage.findTable(name).orElseThrow();
    }
    memory.update(table -> SnapshotWindow.without(SnapshotWindow.surplus(table), table));
    String file = start == Start.CREATED || old == null ? null : old.content().file();
    Content content = Content.changed(warehouse(), file, state());
    return (LakeTable)
        stage.put(
            name, old, written == null ? content : content.withWritten(written), List.of(files));
  }

  private boolean changesNothingIn(TableMetadata before) {
    return start == Start.REBUILT
        ? SameBytes.inBoth(warehouse(), before, memory.current())
        : before.equals(memory.current());
  }

  private TableState state() {
    return new TableState(first.origin(), memory.current());
  }

  private <F extends ContentFile<F>> List<F> take(List<F> added) {
    List<F> useful = added.stream().filter(file -> file.recordCount() > 0).toList();
    useful.forEach(file -> files.addData(file.location()));
    return useful;
  }

  private void commit(SnapshotUpdate<?> update, long rowsGained) {
    written = null;
    setProperties(Map.of(TableProperties.PARQUET_COMPRESSION, compression().codec()));
    Storage.run("write the manifests of", name, () -> memory.commitSnapshot(update, rowsGained));
  }
}
