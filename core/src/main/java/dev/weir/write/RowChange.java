package dev.weir.write;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;

import dev.weir.engine.Session;
import dev.weir.engine.StoredRows;
import dev.weir.lake.FileChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;

/**
 * Takes stored rows out of a table and puts new files in, as one snapshot. A file that loses all of
 * its rows is dropped, and any other gets position deletes.
 */
record RowChange(Session session, Destination destination, StoredRows stored) {
  /**
   * Stages the change, and returns the number of rows removed.
   *
   * @param places a query of where the rows to remove lie; it runs more than once
   */
  long apply(String places, List<DataFile> added) {
    Map<Integer, Long> going = rowsByFile(places);
    if (going.isEmpty()) {
      destination.edit().append(added);
      destination.edit().apply();
      return 0;
    }
    Set<Integer> emptied = emptiedFiles(going);
    List<DeleteFile> deletes = List.of();
    if (emptied.size() < going.size()) {
      String others =
          emptied.isEmpty()
              ? places
              : "select %s, %s from (%s) where %1$s not in (%s)"
                  .formatted(
                      FILE,
                      POSITION,
                      places,
                      emptied.stream().map(String::valueOf).collect(Collectors.joining(", ")));
      deletes = session.storage().writeDeletes(others, stored, destination.edit());
    }
    List<DataFile> dropped = new ArrayList<>();
    List<DeleteFile> needless = new ArrayList<>();
    for (int index : emptied) {
      FileScanTask task = stored.files().get(index);
      dropped.add(task.file());
      needless.addAll(CompactionPlan.ownDeletes(task));
    }
    long removed = going.values().stream().mapToLong(Long::longValue).sum();
    destination.edit().change(new FileChanges(added, deletes, dropped, needless, removed));
    destination.edit().apply();
    return removed;
  }

  private Set<Integer> emptiedFiles(Map<Integer, Long> going) {
    Set<Integer> emptied = new TreeSet<>();
    List<Integer> unsure = new ArrayList<>();
    going.forEach(
        (index, rows) -> {
          FileScanTask task = stored.files().get(index);
          long deleted = task.deletes().stream().mapToLong(DeleteFile::recordCount).sum();
          if (rows == task.file().recordCount()) {
            emptied.add(index);
          } else if (rows + deleted >= task.file().recordCount()) {
            unsure.add(index);
          }
        });
    if (!unsure.isEmpty()) {
      // Delete files may overlap, so their sizes do not prove how many rows are left.
      Map<Integer, Long> live = rowsByFile(stored.query());
      unsure.stream()
          .filter(index -> going.getOrDefault(index, 0L).equals(live.get(index)))
          .forEach(emptied::add);
    }
    return emptied;
  }

  private Map<Integer, Long> rowsByFile(String query) {
    Map<Integer, Long> counts = new TreeMap<>();
    session
        .list(
            "select " + FILE + ", count(*) from (" + query + ") group by 1",
            row -> Map.entry((int) row.number(0), row.number(1)))
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
    return counts;
  }
}
