package dev.weir.lake.tree;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** What changes when trees of metadata are written anew. */
public interface Substitution {
  /** Whether a table's tree is to be looked at. */
  boolean concerns(TableMetadata table);

  /**
   * The files that take the place of a live data or delete file: itself, none, or new ones in the
   * table's folder. It is asked once for each file, and of a snapshot's data files first.
   *
   * @param snapshot the first that was found to hold the file
   */
  List<ContentFile<?>> replace(ContentFile<?> file, TableMetadata table, Snapshot snapshot);

  /**
   * Present if the new files hold other rows. It becomes a part of the data version of each
   * snapshot that gets any, and the tables' statistics files are given up.
   */
  Optional<String> edition();

  /** Whether a table goes on listing a snapshot. */
  default boolean keeps(Snapshot snapshot, TableMetadata table) {
    return true;
  }

  /** Called first in the transaction that swaps the files, which it can refuse by throwing. */
  default void beforeSwap() {}

  /** Where a file that metadata names is now. */
  default String locate(String location) {
    return location;
  }

  /** The folder that a relation has from now on, given the one that it had. */
  default String folder(String location) {
    return location;
  }
}
