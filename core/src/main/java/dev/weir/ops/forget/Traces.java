package dev.weir.ops.forget;

import dev.weir.base.LoadMarks;
import dev.weir.engine.Column;
import dev.weir.lake.LakeTable;
import dev.weir.write.Keying;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.FileScanTask;

/**
 * What the erased rows of the tagged tables had, by which their copies outside tables are found.
 */
final class Traces {
  /** More distinct values of one column than this are not one person's name or address. */
  static final int MOST_VALUES = 1000;

  /** Deliveries that lack more of their rows than this would look wrong to the guards. */
  private static final double NOTICEABLE_SHARE = 0.05;

  private final Job job;
  private final Successors successors;
  private final Map<String, Map<String, Set<String>>> own = new HashMap<>();
  private final Set<String> reshaped = new HashSet<>();
  private final Set<String> sharingKeys = new HashSet<>();
  private final SortedSet<String> deliveries = new TreeSet<>();

  Traces(Job job, Successors successors) {
    this.job = job;
    this.successors = successors;
  }

  /** Call it once a tagged table's files have their successors. */
  void collect(StoredTable table) {
    Bench bench = job.recipes().benchOf(table.newest());
    LakeTable newest = table.newest().last().table();
    List<FileScanTask> files = table.freshFiles().values().stream().flatMap(List::stream).toList();
    List<FileScanTask> touched = successors.touched(files);
    if (touched.isEmpty()) {
      return;
    }
    String theirs = bench.keep(successors.places().edited(bench, bench.written(newest, touched)));
    long rows = files.stream().mapToLong(task -> task.file().recordCount()).sum();
    if (bench.count(theirs, "true") > rows * NOTICEABLE_SHARE) {
      reshaped.add(table.uuid());
    }
    if (keepsTheirKey(bench, table, files)) {
      sharingKeys.add(table.uuid());
    }
    List<FileScanTask> staying = successors.after(newest.files());
    for (Column column : bench.columns(newest)) {
      String name = bench.dialect().identifier(column.name());
      String values =
          "select distinct %s from %s where %s is not null"
              .formatted(bench.text(column), theirs, name);
      if (column.name().equals(LoadMarks.SOURCE_FILE)) {
        deliveries.addAll(bench.session().list(values, row -> row.text(0)));
      } else if (!Recipes.isQuarantine(table)
          && (column.type().equals("VARCHAR") || column.isNumber())) {
        String others = bench.session().storage().scanColumn(newest, staying, column.name());
        String alone =
            "select distinct %5$s from (select %1$s from %2$s except select %1$s from (%3$s) semi join %2$s using (%1$s)) where %1$s is not null limit %4$d"
                .formatted(name, theirs, others, MOST_VALUES, bench.text(column));
        own.computeIfAbsent(table.uuid(), any -> new TreeMap<>())
            .put(column.name(), Set.copyOf(bench.session().list(alone, row -> row.text(0))));
      }
    }
    bench.clear();
  }

  /** A row that only mentions them is changed and stays, and its key is somebody else's. */
  private boolean keepsTheirKey(Bench bench, StoredTable table, List<FileScanTask> files) {
    Version.Sighting newest = table.newest().last();
    Keying keying = Keying.of(newest.world(), table.name()).orElse(null);
    if (keying == null || !job.erasure().removesRows()) {
      return false;
    }
    String staying = bench.written(newest.table(), successors.after(files)).query();
    String theirs =
        successors.places().going(bench, bench.written(newest.table(), successors.touched(files)));
    return bench.count(
            "select 1 from (%s) semi join (%s) using (%s) limit 1"
                .formatted(staying, theirs, bench.dialect().identifiers(keying.key())))
        > 0;
  }

  /** Whether a key of theirs has versions that name somebody else, as after a new address. */
  boolean shareKey(String uuid) {
    return sharingKeys.contains(uuid);
  }

  /**
   * Whether they were so much of a table that its earlier deliveries are no guide to later ones.
   */
  boolean reshape(String uuid) {
    return reshaped.contains(uuid);
  }

  /** By column, the values that no other row of a table has there. */
  Map<String, Set<String>> ownByColumn(String uuid) {
    return own.getOrDefault(uuid, Map.of());
  }

  /** Those of all columns and tables. */
  SortedSet<String> own() {
    return own.values().stream()
        .flatMap(columns -> columns.values().stream())
        .flatMap(Set::stream)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The files that the rows were loaded from. */
  SortedSet<String> deliveries() {
    return deliveries;
  }
}
