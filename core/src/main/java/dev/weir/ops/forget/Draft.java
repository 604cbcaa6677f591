package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.lake.CatalogScrub;
import dev.weir.lake.Provenance;
import dev.weir.lake.erasure.Receipt;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.tree.Substitution;
import dev.weir.load.guard.StoredHistory;
import dev.weir.project.Project;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** An erasure with all of its new files written, and nothing in the catalog changed yet. */
final class Draft implements Substitution {
  private final Job job;
  private final Successors successors;
  private final Traces traces;
  private final Runnable stillValid;
  private final Map<String, TableEraser.Result> results = new LinkedHashMap<>();
  private final Detours detours;

  /**
   * @param earlier tells what may have the people although nothing that it reads now has
   * @param progress told of each table before it is begun
   * @param stillValid throws if the lake has changed since the job read it
   */
  Draft(
      Job job,
      Successors successors,
      Doubts earlier,
      Consumer<String> progress,
      Runnable stillValid) {
    this.job = job;
    this.stillValid = stillValid;
    this.successors = successors;
    this.traces = new Traces(job, successors);
    Set<String> doubtfulFiles = new HashSet<>();
    for (StoredTable table : job.scope().tables()) {
      progress.accept(table.name().toString());
      boolean isDerived =
          job.recipes().complete(table).isPresent()
              && (earlier.concern(table.newest().last().table())
                  || job.scope().sources(table).anyMatch(this::touches));
      TableEraser eraser = new TableEraser(table, job, successors, doubtfulFiles);
      results.put(table.uuid(), isDerived ? eraser.derive() : eraser.sift());
      if (job.scope().isTagged(table)) {
        traces.collect(table);
      }
    }
    this.detours = new Detours(job, successors, new OwnValues(job, traces), earlier, this::touches);
  }

  private boolean touches(StoredTable table) {
    return result(table.uuid()).filter(TableEraser.Result::touches).isPresent();
  }

  private Optional<TableEraser.Result> result(String uuid) {
    return Optional.ofNullable(results.get(uuid));
  }

  @Override
  public boolean concerns(TableMetadata table) {
    return result(table.uuid()).filter(TableEraser.Result::touches).isPresent();
  }

  @Override
  public List<ContentFile<?>> replace(ContentFile<?> file, TableMetadata table, Snapshot snapshot) {
    return successors.of(file);
  }

  @Override
  public boolean keeps(Snapshot snapshot, TableMetadata table) {
    return result(table.uuid()).stream()
        .flatMap(result -> result.givenUp().stream())
        .noneMatch(version -> Objects.equals(version.id(), snapshot.snapshotId()));
  }

  @Override
  public void beforeSwap() {
    stillValid.run();
  }

  /** All that is made from a table changes with it, so its data version can stay for reuse. */
  @Override
  public Optional<String> edition() {
    return Optional.empty();
  }

  Receipt receipt(
      int values, List<Integer> notFound, Optional<Project> project, CatalogScrub catalog) {
    Remains remains = new Remains(job, successors, project);
    List<String> doubts = new ArrayList<>();
    List<String> givenUp = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (StoredTable table : job.scope().tables()) {
      TableEraser.Result result = result(table.uuid()).orElseThrow();
      doubts.addAll(result.doubts());
      givenUp(table, result).ifPresent(givenUp::add);
      note(table, result).ifPresent(notes::add);
      if (traces.shareKey(table.uuid())) {
        notes.add(
            "%s: Their key also has present or past rows with another %s, which stay. If that is the same person, give that value too."
                .formatted(table.name(), String.join(" or ", job.scope().keysOf(table))));
      }
    }
    doubts.addAll(detours.doubts());
    detours.givenUp().forEach((name, commits) -> givenUp.add(givenUp(name, commits)));
    doubts.addAll(remains.doubts());
    UnaryOperator<List<String>> safe = lines -> lines.stream().map(job.people().eraser()).toList();
    return new Receipt(
        values,
        notFound,
        results.values().stream()
            .map(TableEraser.Result::changes)
            .filter(changes -> changes.files() > 0)
            .toList(),
        scrubbedRuns(catalog).size(),
        safe.apply(givenUp),
        notes.stream().distinct().toList(),
        safe.apply(doubts),
        safe.apply(remains.outOfReach(traces.deliveries())));
  }

  private static Optional<String> givenUp(StoredTable table, TableEraser.Result result) {
    List<Commit> commits = commits(result).toList();
    if (commits.isEmpty()) {
      return result.givenUp().isEmpty()
          ? Optional.empty()
          : Optional.of(table.name() + ": Iceberg snapshots that no run's state shows.");
    }
    return Optional.of(givenUp(table.name(), commits));
  }

  private static String givenUp(RelationName name, List<Commit> commits) {
    return "%s: the lake's %d past state(s) from %s to %s, in which it cannot be computed again."
        .formatted(
            name,
            commits.size(),
            commits.get(0).time().truncatedTo(ChronoUnit.SECONDS),
            commits.get(commits.size() - 1).time().truncatedTo(ChronoUnit.SECONDS));
  }

  private static Stream<Commit> commits(TableEraser.Result result) {
    return result.givenUp().stream()
        .flatMap(version -> version.worlds().stream())
        .flatMap(world -> Stream.ofNullable(world.commit()))
        .sorted(Comparator.comparingLong(Commit::id));
  }

  private Optional<String> note(StoredTable table, TableEraser.Result result) {
    if (job.scope().isStranger(table) && !job.scope().isTagged(table)) {
      return Optional.of(
          table.name()
              + (job.people().areTelling()
                  ? ": Nothing tells what it was made from, so only rows with the value itself were looked for."
                  : ": Nothing tells what it was made from, and so short a value could be anybody's. It is left as it is."));
    }
    if (result.stale().contains(table.newest()) && result.doubts().isEmpty()) {
      return Optional.of(
          table.name()
              + ": Not all of its rows can be computed again, so its totals may still count theirs.");
    }
    if (traces.reshape(table.uuid())
        && table.newest().last().table().provenance().guardHistory() != null) {
      return Optional.of(
          table.name() + ": They are over 5% of its rows, so its guards start to learn anew.");
    }
    RelationName principal = Recipes.principal(table);
    return table.name().equals(principal.withSuffix("__seen"))
            && job.scope().sources(table).anyMatch(this::touches)
        ? Optional.of(
            table.name()
                + ": It keeps a digest of each recent source row, and no value, so that none is loaded twice.")
        : Optional.empty();
  }

  void scrub(WorkFiles files) {
    files.scrub(messageEraser(), job.people().eraser());
  }

  /** Makes the changes to Weir's own tables that go with the new files. */
  void commit(CatalogScrub catalog) {
    UnaryOperator<String> eraser = job.people().eraser();
    catalog.provenances(
        (uuid, snapshot, provenance) -> revised(uuid, snapshot, provenance, eraser));
    scrubbedRuns(catalog).forEach(catalog::replace);
    catalog.remarks(messageEraser());
    catalog.passes(
        job.scope().tables().stream()
            .filter(this::touches)
            .flatMap(table -> table.names().stream())
            .collect(Collectors.toSet()));
    Stream.concat(
            results.values().stream().flatMap(Draft::commits),
            detours.givenUp().values().stream().flatMap(List::stream))
        .forEach(commit -> catalog.expire(commit.id()));
  }

  private Provenance revised(
      String uuid, @Nullable Long snapshot, Provenance old, UnaryOperator<String> eraser) {
    if (detours.isGivenUp(uuid)) {
      // The catalog's row outlasts its commit, until the next upkeep.
      return Provenance.NONE;
    }
    String sql = old.compiledSql();
    Provenance next =
        sql == null || !job.hidesValue() ? old : old.withCompiledSql(eraser.apply(sql));
    TableEraser.Result result = results.get(uuid);
    if (result == null) {
      return next;
    }
    Optional<Version> version = job.inventory().table(uuid).version(snapshot);
    if (version
        .filter(
            each ->
                result.stale().contains(each) || (result.touches() && hasOtherOrigin(each, old)))
        .isPresent()) {
      next = next.withFingerprint(null);
    }
    String history = traces.reshape(uuid) ? null : old.guardHistory();
    if (history != null && StoredHistory.isOfLoad(history)) {
      return next.withGuardHistory(
          StoredHistory.without(history, traces.ownByColumn(uuid), eraser));
    }
    // The join guard would take the rows that have gone for rows that a join loses.
    return history == null
            || job.scope().sources(job.inventory().table(uuid)).anyMatch(this::touches)
        ? next.withGuardHistory(null)
        : next;
  }

  /** Other inputs gave the same rows once, and need not do so without the people. */
  private boolean hasOtherOrigin(Version version, Provenance provenance) {
    return version.owner().standsAlone(version)
        && !version.last().table().provenance().inputs().equals(provenance.inputs());
  }

  private List<RunRecord> scrubbedRuns(CatalogScrub catalog) {
    Set<String> clear = Roles.names();
    for (StoredTable table : job.inventory().tables()) {
      if (!job.scope().tables().contains(table)) {
        clear.addAll(List.of(table.name().toString(), table.name().name()));
      }
    }
    job.scope().tables().forEach(table -> clear.remove(table.name().name()));
    boolean found = job.scope().tables().stream().anyMatch(this::touches);
    RunScrub scrub = new RunScrub(messageEraser(), node -> found && !clear.contains(node));
    List<RunRecord> changed = new ArrayList<>();
    for (String id : catalog.runs()) {
      RunRecord run = catalog.run(id);
      Optional.of(scrub.apply(run)).filter(next -> !next.equals(run)).ifPresent(changed::add);
    }
    return changed;
  }

  private UnaryOperator<String> messageEraser() {
    return job.people().messageEraser(traces.own());
  }
}
