package dev.weir.ops.forget;

import dev.weir.base.WeirException;
import dev.weir.engine.SqlException;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeStates.Tie;
import dev.weir.lake.LakeTable;
import dev.weir.lake.erasure.Receipt;
import dev.weir.lake.warehouse.Warehouse;
import dev.weir.load.privacy.NodeTags;
import dev.weir.project.manifest.SqlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.apache.iceberg.FileScanTask;
import org.jspecify.annotations.Nullable;

/** Erases the people from every version of one table, and gives up those that it cannot mend. */
final class TableEraser {
  /** Past states of a rebuilt table are computed again, newest first, up to these limits. */
  private static final int MOST_PAST_STATES = 100;

  private static final long MOST_PAST_ROWS = 200_000_000;

  private final StoredTable table;
  private final Job job;
  private final Successors successors;
  private final Set<String> doubtfulFiles;
  private final Set<Version> stale = new HashSet<>();
  private final SortedSet<String> causes = new TreeSet<>();
  private final List<VersionEraser.Outcome> outcomes = new ArrayList<>();

  /**
   * @param stale the versions that the next build must not take for its query's result
   * @param givenUp the past versions that may still have the people
   * @param doubts why the versions that have to stay may still have them
   */
  record Result(
      Receipt.Table changes, Set<Version> stale, List<Version> givenUp, List<String> doubts) {
    boolean touches() {
      return changes.files() > 0 || !givenUp.isEmpty() || !doubts.isEmpty();
    }
  }

  /**
   * @param doubtfulFiles those of all tables so far that may still have the people; it adds its own
   */
  TableEraser(StoredTable table, Job job, Successors successors, Set<String> doubtfulFiles) {
    this.doubtfulFiles = doubtfulFiles;
    this.table = table;
    this.job = job;
    this.successors = successors;
  }

  /** For a table that is made from one in which the people were. */
  Result derive() {
    Set<Version> tooCostly = tooCostly();
    return erase(
        (version, fresh) -> {
          if (tooCostly.contains(version)) {
            doubt(fresh);
          } else {
            note(
                version,
                fresh,
                new VersionEraser(version, fresh, job.on(version), successors).derive());
          }
        });
  }

  /** For any other. */
  Result sift() {
    return erase(
        (version, fresh) ->
            note(
                version,
                fresh,
                new VersionEraser(version, fresh, job.on(version), successors).sift()));
  }

  private Result erase(BiConsumer<Version, List<FileScanTask>> work) {
    table
        .freshFiles()
        .forEach(
            (version, fresh) -> {
              job.cancellation().check();
              successors.followWithDeletes(version.table());
              try {
                if (!fresh.isEmpty()) {
                  work.accept(version, fresh);
                } else if (version.files().isEmpty() && hasChangedInput(version)) {
                  stale.add(version);
                }
              } catch (WeirException failure) {
                if (isFault(failure, version.table().warehouse(), fresh)) {
                  throw failure;
                }
                causes.add(
                    failure instanceof SqlException
                        ? "The engine cannot read or compute its rows."
                        : failure.problem().message());
                doubt(fresh);
              }
              if (!doubtfulFiles.isEmpty()
                  && (takesDoubtfulRows(version) || readsDoubtfulRows(version))) {
                doubt(fresh);
              }
              job.bench().all().clear();
              successors.followWithDeletes(version.table());
              version.parent().filter(stale::contains).ifPresent(any -> stale.add(version));
            });
    return result();
  }

  /**
   * Whether a failure lies with the machine, so that the erasure stays open. One that lies with the
   * table would never pass, and must not keep the lake shut.
   */
  static boolean isFault(WeirException failure, Warehouse warehouse, List<FileScanTask> files) {
    return switch (failure.problem().code()) {
      case NOT_SUPPORTED, INVALID_CONFIG, INVALID_DATA -> false;
      case SQL_ERROR ->
          !(failure instanceof SqlException engine
                  && engine.isAboutValues()
                  && !engine.liesWithMachine())
              && areThere(warehouse, files);
      case STORAGE_ERROR -> warehouse.store().isEmpty() || areThere(warehouse, files);
      default -> true;
    };
  }

  private static boolean areThere(Warehouse warehouse, List<FileScanTask> files) {
    return files.stream().allMatch(task -> warehouse.exists(task.file().location()));
  }

  /** Rows that a version takes out of a file may be in its new ones, as after a compaction. */
  private boolean takesDoubtfulRows(Version version) {
    return version.parent().stream()
        .flatMap(parent -> StoredRows.without(parent.files(), version.files()).stream())
        .anyMatch(task -> doubtfulFiles.contains(task.file().location()));
  }

  /** What is made of rows that may be theirs may be theirs too, unless it is only totals. */
  private boolean readsDoubtfulRows(Version version) {
    return !job.scope().of(version).personal().isEmpty()
        && job.recipes().written(version).stream()
            .flatMap(recipe -> recipe.reads().stream().map(recipe.scene()::findTable))
            .flatMap(Optional::stream)
            // A full refresh counts its former self among its inputs, and takes nothing from it.
            .filter(input -> version.parentId().isPresent() || !input.name().equals(table.name()))
            .flatMap(input -> input.files().stream())
            .anyMatch(task -> doubtfulFiles.contains(task.file().location()));
  }

  private boolean hasChangedInput(Version version) {
    return job.recipes()
        .written(version)
        .filter(recipe -> !new Replays(version, job, successors).changedInputs(recipe).isEmpty())
        .isPresent();
  }

  private void note(Version version, List<FileScanTask> fresh, VersionEraser.Outcome outcome) {
    outcomes.add(outcome);
    if (outcome.stale()) {
      stale.add(version);
    }
    if (outcome.doubtful()) {
      doubt(fresh);
    }
  }

  private void doubt(List<FileScanTask> files) {
    files.forEach(task -> doubtfulFiles.add(task.file().location()));
  }

  private Set<Version> tooCostly() {
    List<Version> past = new ArrayList<>(table.versions());
    Collections.reverse(past);
    past.removeIf(
        version ->
            version.tie() != Tie.PAST || !table.standsAlone(version) || !hasChangedInput(version));
    long rows = 0;
    for (int index = 0; index < past.size(); index++) {
      Recipes.Recipe recipe = job.recipes().written(past.get(index)).orElseThrow();
      rows +=
          recipe.reads().stream()
              .flatMap(name -> recipe.scene().findTable(name).stream())
              .mapToLong(input -> input.rowCount().orElse(0))
              .sum();
      if (index == MOST_PAST_STATES || rows > MOST_PAST_ROWS) {
        return Set.copyOf(past.subList(index, past.size()));
      }
    }
    return Set.of();
  }

  private String wayToStartOver() {
    if (job.recipes().node(table.name()).filter(Rebuilding::canStartOver).isPresent()) {
      return Rebuilding.WAY_ON;
    }
    boolean keepsVersions =
        job.recipes()
            .node(table.name())
            .filter(SqlNode.class::isInstance)
            .filter(node -> new NodeTags(node).keepsRows() && !NodeTags.obeysFullRefresh(node))
            .isPresent();
    return keepsVersions
        ? "No build starts it over, so give it another name, drop this one with `weir maintain --prune`, and forget again."
        : "Drop it, and forget again.";
  }

  private Receipt.@Nullable Rows presentRows() {
    LakeTable present = table.newest().last().table();
    List<FileScanTask> touched = successors.touched(present);
    if (table.newest().tie() != Tie.PRESENT || touched.isEmpty()) {
      return new Receipt.Rows(0, 0);
    }
    if (!causes.isEmpty() || !successors.knowsRows(present)) {
      return null;
    }
    Bench bench = job.recipes().benchOf(table.newest());
    StoredRows rows = bench.live(present, touched);
    long removed = bench.count(successors.places().going(bench, rows));
    return new Receipt.Rows(
        removed, bench.count(successors.places().edited(bench, rows)) - removed);
  }

  private Result result() {
    List<Version> doubtful =
        table.versions().stream()
            .filter(
                version ->
                    version.files().stream()
                        .anyMatch(task -> doubtfulFiles.contains(task.file().location())))
            .toList();
    List<String> doubts = new ArrayList<>();
    if (doubtful.stream().anyMatch(version -> version.tie() != Tie.PAST)) {
      boolean isPresent = doubtful.stream().anyMatch(version -> version.tie() == Tie.PRESENT);
      doubts.add(
          Doubts.about(
              table.newest().last().table(),
              "%s %s"
                  .formatted(
                      causes.isEmpty()
                          ? "Some rows have no column that tells whose they are, and what they were made from is gone."
                          : String.join(" ", causes),
                      isPresent
                          ? wayToStartOver()
                          : "Drop the tags and branches that keep it, answer the held runs, and forget again.")));
    }
    return new Result(
        new Receipt.Table(
            table.name().toString(),
            outcomes.stream().mapToLong(VersionEraser.Outcome::removed).sum(),
            outcomes.stream().mapToLong(VersionEraser.Outcome::changed).sum(),
            (int) outcomes.stream().filter(VersionEraser.Outcome::rebuilt).count(),
            outcomes.stream().mapToInt(VersionEraser.Outcome::files).sum(),
            presentRows()),
        stale,
        doubtful.stream().filter(version -> version.tie() == Tie.PAST).toList(),
        doubts);
  }
}
