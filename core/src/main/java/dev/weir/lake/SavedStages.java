package dev.weir.lake;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.NewFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps stages in the catalog's database, each change as Iceberg requirements and updates. */
final class SavedStages {
  private static final String ADOPTABLE =
      "relation_key = ? AND adoptable = 1 AND ? = (SELECT line FROM weir_saved_stages WHERE id = stage_id)";

  private final Database database;
  private final Catalog catalog;

  /** A stage that is saved again gets a new id, so what is loaded here never goes stale. */
  private final Map<Long, SavedStage> loaded = new ConcurrentHashMap<>();

  /** The relations that had work to adopt when a run began, so that it need not ask for each. */
  private volatile @Nullable Set<String> adoptable;

  /** The stored form of a {@link Change}. */
  record StoredChange(RelationName name, @Nullable StoredState state, List<RelationName> tied) {}

  /**
   * The stored form of a relation.
   *
   * @param change what to do to the metadata file; JSON's null if nothing
   */
  record StoredState(
      Kind kind, @Nullable String file, Summary summary, JsonNode provenance, JsonNode change) {}

  SavedStages(Database database, Catalog catalog) {
    this.database = database;
    this.catalog = catalog;
  }

  /** Call it when a run has its locks, after which only it can save work on what it writes. */
  void beginRun() {
    if (database.isRemote()) {
      adoptable =
          Set.copyOf(
              database.list(
                  "SELECT DISTINCT relation_key FROM weir_saved_changes WHERE adoptable = 1",
                  row -> row.getString(1)));
    }
  }

  /** Saves a stage, in place of what was saved under its run's id before. */
  void save(Stage stage) {
    SortedMap<RelationName, Change> changes = new TreeMap<>(stage.changes());
    List<NewFiles> files = Change.filesOf(changes.values());
    catalog.warehouse().sync(NewFiles.toSync(files));
    Map<RelationName, String> stored = new HashMap<>();
    changes.forEach((name, change) -> stored.put(name, Json.write(store(name, change))));
    CatalogState base = stage.base().state();
    adoptable = null;
    database.write(
        () -> {
          // Without its locks, the run's files may have been swept away.
          database.locks().requireIntact();
          long old = idOf(stage.runId());
          database.execute("DELETE FROM weir_saved_changes WHERE stage_id = ?", old);
          database.execute("DELETE FROM weir_saved_stages WHERE id = ?", old);
          database.execute(
              "INSERT INTO weir_saved_stages (line, run_id, base_commit_id, outside_changes) VALUES (?, ?, ?, ?)",
              catalog.line().id(),
              stage.runId(),
              base.commit(),
              Json.write(base.outside()));
          long id = idOf(stage.runId());
          CatalogState now = catalog.current();
          changes.forEach(
              (name, change) ->
                  database.execute(
                      "INSERT INTO weir_saved_changes VALUES (?, ?, ?, ?)",
                      id,
                      Pointer.key(name),
                      change.tied().isEmpty() && base.sameState(now, name),
                      stored.get(name)));
          files.forEach(NewFiles::keep);
        });
  }

  /** Notes, inside a publishing transaction, that work saved for a relation is out of date. */
  void supersede(RelationName name) {
    database.execute(
        "UPDATE weir_saved_changes SET adoptable = 0 WHERE " + ADOPTABLE,
        Pointer.key(name),
        catalog.line().id());
  }

  Optional<SavedStage> ofRun(String runId) {
    Optional<SavedStage> saved = database.read(() -> load(idOf(runId)));
    if (saved.isEmpty()
        && database.number("SELECT stage_expired FROM weir_runs WHERE id = ?", runId) == 1) {
      throw Problem.of(ErrorCode.STATE_EXPIRED, "What run %s staged has expired.", runId)
          .withHint("Upkeep removes unpublished work once a later run has taken its place.")
          .toException();
    }
    return saved;
  }

  Optional<SavedStage> lastWith(RelationName name) {
    Set<String> known = adoptable;
    if (known != null && !known.contains(Pointer.key(name))) {
      return Optional.empty();
    }
    String newest = "SELECT max(stage_id) FROM weir_saved_changes WHERE " + ADOPTABLE;
    return database.read(
        () -> load(database.number(newest, Pointer.key(name), catalog.line().id())));
  }

  private long idOf(String runId) {
    return database.number("SELECT id FROM weir_saved_stages WHERE run_id = ?", runId);
  }

  private Optional<SavedStage> load(long id) {
    return id == 0 ? Optional.empty() : Optional.of(loaded.computeIfAbsent(id, this::read));
  }

  private SavedStage read(long id) {
    Map<RelationName, Change> changes = new HashMap<>();
    for (StoredChange stored :
        database.list(
            "SELECT change FROM weir_saved_changes WHERE stage_id = ?",
            row -> Json.read(row.getString(1), StoredChange.class),
            id)) {
      StoredState state = stored.state();
      changes.put(
          stored.name(),
          new Change(
              state == null ? null : restore(stored.name(), state),
              List.of(),
              Set.copyOf(stored.tied())));
    }
    return database
        .first(
            "SELECT run_id, base_commit_id, outside_changes FROM weir_saved_stages WHERE id = ?",
            row -> {
              CatalogState base =
                  catalog
                      .at(row.getLong(2))
                      .with(
                          List.of(Json.read(row.getString(3), CatalogState.OutsideChange[].class)));
              return new SavedStage(row.getString(1), new LakeVersion(catalog, base), changes);
            },
            id)
        .orElseThrow();
  }

  private static StoredChange store(RelationName name, Change change) {
    List<RelationName> tied = change.tied().stream().sorted().toList();
    RelationState state = change.state();
    if (state == null) {
      return new StoredChange(name, null, tied);
    }
    Content content = state.content();
    return new StoredChange(
        state.name(),
        new StoredState(
            content.kind(),
            content.file(),
            content.summary().get(),
            ProvenanceJson.write(state.provenance()),
            content.modified() ? state.metadata().change().toJson() : Json.MAPPER.nullNode()),
        tied);
  }

  private RelationState restore(RelationName name, StoredState stored) {
    Content content =
        new Content(
            catalog.warehouse(),
            stored.kind(),
            stored.file(),
            !stored.change().isNull(),
            new Lazy<>(() -> metadata(stored)),
            stored::summary);
    return RelationState.staged(name, content, ProvenanceJson.read(stored.provenance()));
  }

  private Metadata metadata(StoredState stored) {
    String file = stored.file();
    Metadata origin =
        file == null ? null : new TreeFiles(catalog.warehouse()).read(stored.kind(), file);
    return stored.change().isNull()
        ? Objects.requireNonNull(origin)
        : Metadata.replay(stored.kind(), origin, IcebergChange.fromJson(stored.change()));
  }
}
