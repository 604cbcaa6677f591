package dev.weir.ops.forget;

import dev.weir.base.WeirException;
import dev.weir.lake.CatalogScrub;
import dev.weir.lake.warehouse.Locations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.iceberg.FileScanTask;

/** Looks for the people once more, in a new reading of the lake after their erasure. */
record Verification(Job job) {
  /** What is still there. It reads every file of the tables concerned, hidden rows included. */
  List<String> failures(CatalogScrub catalog) {
    List<String> failures = new ArrayList<>();
    for (StoredTable table : job.scope().tables()) {
      if (table.freshFiles().entrySet().stream()
          .anyMatch(fresh -> hasPeople(fresh.getKey(), fresh.getValue()))) {
        failures.add(table.name() + ": The verification found rows that should have gone.");
      }
      if (hasStrayFiles(table)) {
        failures.add(
            table.name()
                + ": Old files remain in "
                + table.newest().table().table().location()
                + ", where Weir deletes nothing. Have their writer remove its orphan files.");
      }
    }
    if (job.hidesValue()) {
      UnaryOperator<String> eraser = job.people().eraser();
      catalog
          .search(text -> !eraser.apply(text).equals(text))
          .forEach(
              place ->
                  failures.add(
                      "The value is still in " + place + ": see 'Names' in docs/erasure.md."));
    }
    return failures;
  }

  private boolean hasPeople(Version version, List<FileScanTask> files) {
    job.cancellation().check();
    // A model may put a text of its own in the place of a blank.
    boolean mayFill = !job.erasure().removesRows() && !job.scope().isTagged(version.owner());
    if (files.isEmpty() || mayFill) {
      return false;
    }
    try {
      Job own = job.on(version);
      String rows = own.bench().written(version.table(), files).query();
      return own.bench().count("(" + rows + ")", new Sieve(version, own).touches()) > 0;
    } catch (WeirException failure) {
      if (TableEraser.isFault(failure, version.table().warehouse(), files)) {
        throw failure;
      }
      return false;
    }
  }

  /** The sweep keeps out of the folders of other writers. */
  private boolean hasStrayFiles(StoredTable table) {
    String location = table.newest().table().table().location();
    if (job.erasure().receipt() == null
        || job.erasure().receipt().tables().stream()
            .noneMatch(changed -> changed.table().equals(table.name().toString()))) {
      return false;
    }
    Set<String> needed = new HashSet<>();
    for (Version version : table.versions()) {
      version.files().forEach(task -> needed.add(Locations.name(task.file().location())));
    }
    return table.newest().table().warehouse().volume(location).list(location).stream()
        .map(file -> Locations.name(file.location()))
        .anyMatch(file -> file.matches(".*(?<!-deletes)\\.parquet") && !needed.contains(file));
  }
}
