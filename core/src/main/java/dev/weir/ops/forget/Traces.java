package dev.weir.ops.forget;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.lake.LakeTable;
import dev.weir.load.privacy.Identifiers;
import dev.weir.load.settle.Bookkeeping;
import java.util.HashMap;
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
  private static final int MOST_VALUES = 1000;

  private final Job job;
  private final Successors successors;
  private final Map<String, Map<String, Set<String>>> own = new HashMap<>();
  private final SortedSet<String> deliveries = new TreeSet<>();

  Traces(Job job, Successors successors) {
    this.job = job;
    this.successors = successors;
  }

  /** Call it once a tagged table's files have their successors. */
  void collect(StoredTable table) {
    Bench bench = job.bench();
    LakeTable newest = table.newest().last().table();
    List<FileScanTask> touched =
        successors.touched(table.freshFiles().values().stream().flatMap(List::stream).toList());
    if (touched.isEmpty()) {
      return;
    }
    String theirs = bench.keep(Successors.edited(bench.written(newest, touched)));
    String others = bench.live(newest, successors.after(newest.files())).query();
    for (Column column : bench.columns(newest)) {
      String name = Sql.identifier(column.name());
      String values =
          "select distinct %1$s::varchar from %2$s where %1$s is not null".formatted(name, theirs);
      if (column.name().equals(Bookkeeping.SOURCE_FILE)) {
        deliveries.addAll(bench.session().list(values, row -> row.text(0)));
      } else if (!Recipes.isQuarantine(table)
          && (column.type().equals("VARCHAR") || Identifiers.isNumber(column.type()))) {
        String alone =
            "select distinct %1$s::varchar from (select %1$s from %2$s except select %1$s from (%3$s) semi join %2$s using (%1$s)) where %1$s is not null limit %4$d"
                .formatted(name, theirs, others, MOST_VALUES);
        own.computeIfAbsent(table.uuid(), any -> new TreeMap<>())
            .put(column.name(), Set.copyOf(bench.session().list(alone, row -> row.text(0))));
      }
    }
    bench.clear();
  }

  /** The values that no other row of a table has in the same column. */
  Set<String> own(String uuid) {
    return own.getOrDefault(uuid, Map.of()).values().stream()
        .flatMap(Set::stream)
        .collect(Collectors.toSet());
  }

  /** The same by column. */
  Map<String, Set<String>> ownByColumn(String uuid) {
    return own.getOrDefault(uuid, Map.of());
  }

  /** Those of all tables. */
  SortedSet<String> own() {
    return own.keySet().stream()
        .flatMap(uuid -> own(uuid).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The files that the rows were loaded from. */
  SortedSet<String> deliveries() {
    return deliveries;
  }
}
