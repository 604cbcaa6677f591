package dev.weir.ops.forget;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;
import static dev.weir.ops.forget.Sieve.GONE;

import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeStates;
import dev.weir.lake.LakeTable;
import dev.weir.lake.TableEdit;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.write.PositionDeletes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableProperties;

/** Writes the files that take the place of those with the people, and shows tables with them. */
final class Successors {
  private final Session home;
  private final Places places;
  private final LakeStates states;
  private final Function<LakeTable, String> folders;
  private final Map<String, List<DataFile>> data = new HashMap<>();
  private final Map<String, Optional<DeleteFile>> deletes = new HashMap<>();
  private final Set<String> rebuilt = new HashSet<>();
  private final Set<String> tables = new HashSet<>();

  /**
   * @param folders the folder for a table's new files
   */
  Successors(Session home, LakeStates states, Function<LakeTable, String> folders) {
    this.home = home;
    this.places = new Places(home);
    this.states = states;
    this.folders = folders;
  }

  Places places() {
    return places;
  }

  /**
   * Writes anew each file that has an edit. The other rows keep their order.
   *
   * @param edits a table of rows of {@code stored} as they are to be, with {@link Sieve#GONE}
   * @return how many files
   */
  int edit(Bench bench, LakeTable table, StoredRows stored, String edits) {
    Session session = bench.session();
    List<Long> touched =
        session.list(
            "select distinct %s from %s order by 1".formatted(FILE, edits), row -> row.number(0));
    for (long index : touched) {
      FileScanTask task = stored.files().get((int) index);
      String own = "select * from %s where %s = %d".formatted(edits, FILE, index);
      SqlDialect dialect = bench.dialect();
      String rows =
          """
          select * from (%1$s) as stored anti join (%2$s) as edit on stored.%3$s = edit.%3$s
          union all select %4$s from (%2$s) where not %5$s"""
              .formatted(
                  bench.written(table, List.of(task)).query(),
                  own,
                  POSITION,
                  dialect.allBut(List.of(GONE)),
                  GONE);
      List<DataFile> next =
          writeInOrder(
              session,
              table,
              task,
              dialect.inOrder(dialect.allBut(List.of(FILE, POSITION)), rows, POSITION));
      places.add(bench, own, task.file(), next);
      data.put(task.file().location(), next);
      // Another writer's delete file may also name an older file, and have been followed too early.
      task.deletes().forEach(file -> deletes.remove(file.location()));
      tables.add(LakeStates.summary(table).uuid());
    }
    return touched.size();
  }

  private List<DataFile> writeInOrder(
      Session session, LakeTable table, FileScanTask old, String rows) {
    TableEdit draft = states.draft(table, folders.apply(table));
    draft.setSpec(PartitionSpec.unpartitioned());
    draft.setSortOrder(SortOrder.unsorted());
    draft.setProperties(
        Map.of(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Long.toString(Long.MAX_VALUE)));
    List<DataFile> files = session.storage().writeData(rows, draft, RowOrder.PREFERRED);
    if (files.size() > 1) {
      throw new IllegalStateException("Ordered rows were written to several files");
    }
    return files.stream()
        .map(
            file -> {
              DataFiles.Builder builder =
                  DataFiles.builder(old.spec())
                      .withPath(file.location())
                      .withFormat(file.format())
                      .withFileSizeInBytes(file.fileSizeInBytes())
                      .withSplitOffsets(file.splitOffsets())
                      .withMetrics(
                          new Metrics(
                              file.recordCount(),
                              file.columnSizes(),
                              file.valueCounts(),
                              file.nullValueCounts(),
                              file.nanValueCounts(),
                              file.lowerBounds(),
                              file.upperBounds()));
              return old.spec().fields().isEmpty()
                  ? builder.build()
                  : builder.withPartition(old.file().partition()).build();
            })
        .toList();
  }

  /** Puts a query's rows in the place of all the files of a version that has some. */
  void rebuild(Bench bench, LakeTable table, String query) {
    List<DataFile> files =
        bench
            .session()
            .storage()
            .writeData(query, states.draft(table, folders.apply(table)), RowOrder.PREFERRED);
    for (FileScanTask task : table.files()) {
      data.put(task.file().location(), task.equals(table.files().get(0)) ? files : List.of());
      rebuilt.add(task.file().location());
    }
    tables.add(LakeStates.summary(table).uuid());
  }

  /** Writes anew a version's delete files that name an edited file, whose rows have moved up. */
  void followWithDeletes(LakeTable table) {
    for (FileScanTask task : touched(table)) {
      for (DeleteFile old : task.deletes()) {
        deletes.computeIfAbsent(
            old.location(),
            any ->
                PositionDeletes.reading(
                    table.warehouse(),
                    old,
                    deleted ->
                        PositionDeletes.rewrite(
                            home,
                            task.spec(),
                            new DataFolder(table.warehouse(), folders.apply(table)),
                            old,
                            moved(table, deleted))));
      }
    }
  }

  private String moved(LakeTable table, String deleted) {
    Map<String, List<DataFile>> successors = new LinkedHashMap<>();
    touched(table).stream()
        .map(task -> task.file().location())
        .forEach(old -> successors.put(old, data.getOrDefault(old, List.of())));
    return Places.moved(deleted, successors);
  }

  /** What takes a file's place, which is usually the file itself. */
  List<ContentFile<?>> of(ContentFile<?> file) {
    if (file instanceof DataFile own && file.content() == FileContent.DATA) {
      return List.copyOf(data.getOrDefault(file.location(), List.of(own)));
    }
    return deletes.containsKey(file.location())
        ? List.copyOf(deletes.get(file.location()).stream().toList())
        : List.of(file);
  }

  boolean change(String uuid) {
    return tables.contains(uuid);
  }

  /** Those of a table's files that have successors. */
  List<FileScanTask> touched(LakeTable table) {
    return change(LakeStates.summary(table).uuid()) ? touched(table.files()) : List.of();
  }

  List<FileScanTask> touched(List<FileScanTask> files) {
    return files.stream().filter(task -> data.containsKey(task.file().location())).toList();
  }

  /** Some files as they will be, with their deletes. */
  List<FileScanTask> after(List<FileScanTask> files) {
    List<FileScanTask> next = new ArrayList<>();
    for (FileScanTask task : files) {
      List<DeleteFile> hiding =
          task.deletes().stream()
              .flatMap(file -> deletes.getOrDefault(file.location(), Optional.of(file)).stream())
              .toList();
      for (DataFile file : data.getOrDefault(task.file().location(), List.of(task.file()))) {
        next.add(Bench.task(file, hiding, task.spec()));
      }
    }
    return next;
  }

  LakeTable after(LakeTable table) {
    return LakeStates.withFiles(table, after(table.files()));
  }

  /** Whether it is known which rows of a table change, as it is not once it is rebuilt. */
  boolean knowsRows(LakeTable table) {
    return touched(table).stream().noneMatch(task -> rebuilt.contains(task.file().location()));
  }
}
