package dev.weir.lake;

import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;

/**
 * The files that one snapshot adds and removes.
 *
 * @param addedDeletes position deletes, for data files of earlier snapshots
 * @param deletedRows the live rows that the added deletes and the removed data files take away
 */
public record FileChanges(
    List<DataFile> addedData,
    List<DeleteFile> addedDeletes,
    List<DataFile> removedData,
    List<DeleteFile> removedDeletes,
    long deletedRows) {
  public FileChanges {
    addedData = List.copyOf(addedData);
    addedDeletes = List.copyOf(addedDeletes);
    removedData = List.copyOf(removedData);
    removedDeletes = List.copyOf(removedDeletes);
  }
}
