package dev.weir.lake;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;

/**
 * Changes to one table, by one thread. The stage shows none of them until {@link #apply}, so a query
 * can read the old table while its new files are written, and a failed edit needs no undoing.
 */
public final class TableEdit {
  /** The table with the edit so far, for reading only. */
  public Table table() { throw new UnsupportedOperationException(); }

  /** The columns, with the field ids that new files must carry. */
  public Schema schema() { throw new UnsupportedOperationException(); }

  /** The partition spec that new data files must follow. */
  public PartitionSpec spec() { throw new UnsupportedOperationException(); }

  /** The codec of new files, which is also the table's {@code write.parquet.compression-codec}. */
  public Compression compression() { throw new UnsupportedOperationException(); }

  /** Makes an empty folder for new data or delete files. Every new file must lie under one. */
  public Path newDataDirectory() { throw new UnsupportedOperationException(); }

  /** Adds, renames, widens or drops columns. The edit commits the update. */
  public void evolveSchema(Consumer<UpdateSchema> change) { throw new UnsupportedOperationException(); }

  /** Partitions later files in another way. The spec is built on {@link #schema}. */
  public void setSpec(PartitionSpec spec) { throw new UnsupportedOperationException(); }

  /** Sets properties. A rebuild starts with none whose key begins with {@code weir.}. */
  public void setProperties(Map<String, String> properties) { throw new UnsupportedOperationException(); }

  public void removeProperties(Set<String> keys) { throw new UnsupportedOperationException(); }

  /** Adds rows. With no files it changes nothing. */
  public void append(List<DataFile> files) { throw new UnsupportedOperationException(); }

  /** Adds and removes rows in one snapshot. */
  public void change(FileChanges changes) { throw new UnsupportedOperationException(); }

  /** Puts the edit into the stage. A rebuild that wrote the same bytes again changes nothing. */
  public LakeTable apply() { throw new UnsupportedOperationException(); }
}
