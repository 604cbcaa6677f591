package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.erasure.Erasures;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Refs;
import dev.weir.lake.upkeep.TableFolders;
import dev.weir.lake.warehouse.Warehouse;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The pointers of one line and the lake commits that record them. Only main's pointers are also in
 * Iceberg's catalog. A caller of several methods, or of one that runs several statements, provides
 * the transaction.
 */
final class Catalog {

  private static final String RECORDED =
      """
      SELECT seen.namespace, seen.name, seen.kind, seen.metadata_location, seen.amends,
             written.commit_id, written.uuid,
             coalesce(written.amends, written.metadata_location) AS written_location,
             written.snapshot_id, written.schema_id, written.data_version, written.row_count
      FROM weir_relations AS relation
      CROSS JOIN weir_changes AS seen
      LEFT JOIN weir_changes AS written
        ON written.relation_key = seen.relation_key AND written.commit_id = seen.written_in
      WHERE seen.relation_key = relation.relation_key AND seen.kind IS NOT NULL
        AND seen.commit_id = (SELECT max(commit_id) FROM weir_changes
                              WHERE line = (SELECT line FROM weir_commits WHERE id = ?)
                                AND relation_key = relation.relation_key AND commit_id <= ?)
      """;

  private final Database database;
  private final LakeHome home;
  private final Line line;

  Catalog(Database database, LakeHome home, Line line) {
    this.database = database;
    this.home = home;
    this.line = line;
  }

  /** The same catalog on another line. */
  Catalog on(Line other) {
    return new Catalog(database, home, other);
  }

  /** The way to the files that the pointers name. */
  Warehouse warehouse() {
    return home.warehouse();
  }

  LakeHome home() {
    return home;
  }

  /** A new table under the UUID and in the folder that a REST catalog gives it, if there is one. */
  TableMetadata announce(RelationName name, TableMetadata draft) {
    TableMetadata table = database.mirror().map(other -> other.announce(name, draft)).orElse(draft);
    if (home.mayShare(table.location())) {
      // It is noted before it has files, so that the sweep finds those of a killed run.
      TableFolders.claim(database, warehouse(), table.location());
    }
    return table;
  }

  Lenders lenders() {
    return home.lenders();
  }

  Erasures erasures() {
    return new Erasures(database);
  }

  Line line() {
    return line;
  }

  /** The line's newest lake commit, or 0. */
  long head() {
    return new Refs(database).head(line);
  }

  /**
   * The catalog as a lake commit of any line left it. The cost does not grow with the number of
   * commits.
   */
  CatalogState at(long commit) {
    SortedMap<RelationName, Pointer> pointers = new TreeMap<>();
    Map<RelationName, CatalogState.Written> written = new HashMap<>();
    record Row(Pointer pointer, CatalogState.@Nullable Written write) {}
    for (Row row :
        database.list(RECORDED, each -> new Row(pointer(each), written(each)), commit, commit)) {
      pointers.put(row.pointer().name(), row.pointer());
      if (row.write() != null) {
        written.put(row.pointer().name(), row.write());
      }
    }
    return new CatalogState(commit, pointers, written, List.of());
  }

  /** The catalog as it is, whoever wrote it. */
  CatalogState current() {
    CatalogState recorded = at(head());
    if (!line.isMain()) {
      return recorded;
    }
    Map<RelationName, Pointer> actual = new LinkedHashMap<>();
    for (CatalogEntry entry : database.published()) {
      Pointer pointer = new Pointer(entry.relation(), entry.kind(), entry.file());
      // Iceberg tells names apart by case and DuckDB cannot. The spelling seen first stays.
      Pointer known = recorded.pointers().get(pointer.name());
      if (!actual.containsKey(pointer.name()) || pointer.isSameRowAs(known)) {
        actual.put(pointer.name(), pointer);
      }
    }
    List<CatalogState.OutsideChange> outside = new ArrayList<>();
    for (RelationName name : recorded.pointers().keySet()) {
      if (!actual.containsKey(name)) {
        outside.add(new CatalogState.OutsideChange(name, null));
      }
    }
    for (Pointer pointer : actual.values()) {
      if (!pointer.isExactly(recorded.pointers().get(pointer.name()))) {
        outside.add(new CatalogState.OutsideChange(pointer.name(), pointer));
      }
    }
    return recorded.with(outside);
  }

  Provenance provenance(RelationName name, long commit) {
    return new StoredProvenance(database, Pointer.key(name), commit).read();
  }

  /** The provenances of a state in one query, if that is cheaper than to ask for each. */
  Map<String, StoredProvenance.Row> prefetch(CatalogState state) {
    List<StoredProvenance> all = new ArrayList<>();
    if (database.isRemote()) {
      state
          .written()
          .forEach(
              (name, write) ->
                  all.add(new StoredProvenance(database, Pointer.key(name), write.commit())));
    }
    return StoredProvenance.rows(database, all);
  }

  Provenance provenance(StoredProvenance.Row row) {
    return row.read(database);
  }

  /**
   * Appends a lake commit to a state. What other writers did before it gets a commit of its own, so
   * that undoing this one leaves their work alone.
   */
  long appendCommit(CatalogState parent, String runId, Instant time) {
    if (!new Refs(database).line(line.name()).equals(line)) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "The branch '%s' was dropped and made again meanwhile.",
              line.name())
          .withHint("Run the command again.")
          .toException();
    }
    return insertCommit(recordOutside(parent), runId, time);
  }

  /**
   * Appends a commit that has exactly the relations of another line's state, and the same files.
   */
  long appendCopy(CatalogState parent, CatalogState source) {
    long commit = appendCommit(parent, "", Instant.now());
    Set<RelationName> names = new TreeSet<>(source.pointers().keySet());
    names.addAll(parent.pointers().keySet());
    names.forEach(name -> recordAsIn(source, commit, name));
    return commit;
  }

  /**
   * The commit that holds a state, so that it can be named. A state with changes of other writers
   * has none yet, and gets one of the catalog as it is now.
   */
  Commit commitOf(CatalogState state) {
    long id = state.outside().isEmpty() ? state.commit() : recordOutside(current());
    if (id == 0) {
      throw Problem.of(
              ErrorCode.STATE_NOT_FOUND, "Nothing had been published in that state of the lake.")
          .withHint("`weir build` publishes the project's tables.")
          .toException();
    }
    Refs refs = new Refs(database);
    return refs.findCommit(refs.requireKept(id, "That state", line)).orElseThrow();
  }

  private long recordOutside(CatalogState state) {
    if (state.outside().isEmpty()) {
      return state.commit();
    }
    long commit = insertCommit(state.commit(), "", Instant.now());
    state.outside().forEach(change -> recordAsIn(state, commit, change.name()));
    return commit;
  }

  private void recordAsIn(CatalogState state, long commit, RelationName name) {
    Pointer pointer = state.pointers().get(name);
    CatalogState.Written written = state.written().get(name);
    record(
        commit,
        pointer == null ? name : pointer.name(),
        pointer,
        pointer == null || written == null ? null : written.commit());
  }

  private long insertCommit(long parent, String runId, Instant time) {
    long commit = nextCommit(database);
    database.execute("UPDATE weir_last_commit SET id = ?", commit);
    database.execute(
        """
        INSERT INTO weir_commits (id, parent_id, run_id, committed_at, line)
        VALUES (?, nullif(?, 0), ?, ?, ?)
        """,
        commit,
        parent,
        runId,
        time.toString(),
        line.id());
    return commit;
  }

  /** The id that the next commit will get, on whichever line. */
  static long nextCommit(Database database) {
    return database.number("SELECT id FROM weir_last_commit") + 1;
  }

  boolean hasCommit(long commit, String runId) {
    return database.number("SELECT 1 FROM weir_commits WHERE id = ? AND run_id = ?", commit, runId)
        == 1;
  }

  /** Takes a name out of the catalog, as a part of a lake commit. */
  void drop(long commit, Pointer old) {
    if (line.isMain()) {
      delete(old);
    }
    record(commit, old.name(), null, null);
  }

  /** Points a name at a metadata file, as a part of a lake commit. */
  void move(long commit, @Nullable Pointer old, Pointer next, RelationState state) {
    RelationName name = next.name();
    point(old, next, state.content().modified() ? state.content().file() : null);
    record(commit, name, next, commit);
    Summary summary = state.content().summary().get();
    database.execute(
        """
        UPDATE weir_changes
        SET uuid = ?, snapshot_id = ?, schema_id = ?, data_version = ?, row_count = ?
        WHERE relation_key = ? AND commit_id = ?
        """,
        summary.uuid(),
        summary.snapshotId(),
        summary.schemaId(),
        summary.dataVersion(),
        summary.rows(),
        Pointer.key(name),
        commit);
    new StoredProvenance(database, Pointer.key(name), commit).write(state.provenance());
  }

  /**
   * Points a name at a file that differs from its present one only in its tags and past snapshots.
   * The provenance stays, and no running build meets a conflict: it takes those over when it
   * publishes.
   */
  void amend(long commit, CatalogState parent, RelationName name, String file) {
    Pointer old = Objects.requireNonNull(parent.pointers().get(name));
    Pointer next = new Pointer(old.name(), old.kind(), file, old.original());
    CatalogState.Written written = parent.written().get(name);
    point(old, next, old.file());
    record(commit, old.name(), next, written == null ? null : written.commit());
  }

  private void point(@Nullable Pointer old, Pointer next, @Nullable String previousFile) {
    if (!line.isMain() || next.isExactly(old)) {
      return;
    }
    if (old != null) {
      delete(old);
    }
    new CatalogEntry(next.name().schema(), next.name().name(), next.kind(), next.file())
        .insert(database, previousFile);
  }

  private void delete(Pointer pointer) {
    CatalogEntry.delete(database, pointer.name().schema(), pointer.name().name());
  }

  private void record(
      long commit, RelationName name, @Nullable Pointer pointer, @Nullable Long writtenIn) {
    database.execute(
        "INSERT INTO weir_relations VALUES (?) ON CONFLICT DO NOTHING", Pointer.key(name));
    database.execute(
        """
        INSERT INTO weir_changes
          (relation_key, commit_id, namespace, name, kind, metadata_location, written_in, amends, line)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        Pointer.key(name),
        commit,
        name.schema(),
        name.name(),
        pointer == null ? null : pointer.kind().name(),
        pointer == null ? null : pointer.file(),
        writtenIn,
        pointer == null ? null : pointer.amends(),
        line.id());
  }

  private static Pointer pointer(ResultSet row) throws SQLException {
    return new Pointer(
        new RelationName(row.getString("namespace"), row.getString("name")),
        Kind.valueOf(row.getString("kind")),
        row.getString("metadata_location"),
        row.getString("amends"));
  }

  private static CatalogState.@Nullable Written written(ResultSet row) throws SQLException {
    Long commit = Database.nullableLong(row, "commit_id");
    if (commit == null) {
      return null;
    }
    return new CatalogState.Written(
        commit,
        row.getString("written_location"),
        new Summary(
            row.getString("uuid"),
            Database.nullableLong(row, "snapshot_id"),
            row.getInt("schema_id"),
            row.getString("data_version"),
            Database.nullableLong(row, "row_count")));
  }
}
