package dev.weir.lake;

import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.sqlite.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's pointers and the lake commits that record them. A caller of several methods, or of
 * one that runs several statements, provides the transaction.
 */
final class Catalog {
  private static final String NAME = "lake";

  private static final String RECORDED =
      """
      SELECT seen.namespace, seen.name, seen.kind, seen.metadata_location,
             written.commit_id, written.metadata_location AS written_location, written.uuid,
             written.snapshot_id, written.schema_id, written.data_version, written.row_count
      FROM weir_relations AS relation
      CROSS JOIN weir_changes AS seen
        ON seen.relation_key = relation.relation_key
        AND seen.commit_id = (SELECT max(commit_id) FROM weir_changes
                              WHERE relation_key = relation.relation_key AND commit_id <= ?)
      LEFT JOIN weir_changes AS written
        ON written.relation_key = seen.relation_key AND written.commit_id = seen.written_in
      WHERE seen.kind IS NOT NULL
      """;

  private static final String POINTERS =
      """
      SELECT table_namespace AS namespace, table_name AS name,
             coalesce(iceberg_type, 'TABLE') AS kind, metadata_location
      FROM iceberg_tables
      WHERE catalog_name = ? AND metadata_location IS NOT NULL
      ORDER BY table_namespace, table_name
      """;

  private final Database database;

  Catalog(Database database) {
    this.database = database;
  }

  /** The newest lake commit, or 0. */
  long head() {
    return database.number("SELECT max(id) FROM weir_commits");
  }

  /** The catalog as a lake commit left it. The cost does not grow with the number of commits. */
  CatalogState at(long commit) {
    SortedMap<RelationName, Pointer> pointers = new TreeMap<>();
    Map<RelationName, CatalogState.Written> written = new HashMap<>();
    record Row(Pointer pointer, CatalogState.@Nullable Written write) {}
    for (Row row : database.list(RECORDED, each -> new Row(pointer(each), written(each)), commit)) {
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
    Map<RelationName, Pointer> actual = new LinkedHashMap<>();
    for (Pointer pointer : database.list(POINTERS, Catalog::pointer, NAME)) {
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
    return database
        .first(
            "SELECT provenance FROM weir_changes WHERE relation_key = ? AND commit_id = ?",
            row -> ProvenanceJson.read(Json.tree(row.getString(1))),
            Pointer.key(name),
            commit)
        .orElseThrow();
  }

  /** Appends a lake commit to a state. It records what other writers did before it as well. */
  long appendCommit(CatalogState parent, String runId, Instant time) {
    long commit = parent.commit() + 1;
    database.execute(
        "INSERT INTO weir_commits VALUES (?, nullif(?, 0), ?, ?)",
        commit,
        parent.commit(),
        runId,
        time.toString());
    for (CatalogState.OutsideChange change : parent.outside()) {
      CatalogState.Written written = parent.written().get(change.name());
      Pointer pointer = change.pointer();
      record(
          commit,
          change.name(),
          pointer,
          pointer == null || written == null ? null : written.commit());
    }
    return commit;
  }

  boolean hasCommit(long commit, String runId) {
    return database.number("SELECT 1 FROM weir_commits WHERE id = ? AND run_id = ?", commit, runId)
        == 1;
  }

  /** Takes a name out of the catalog, as a part of a lake commit. */
  void drop(long commit, Pointer old) {
    delete(old);
    record(commit, old.name(), null, null);
  }

  /** Points a name at a metadata file, as a part of a lake commit. */
  void move(long commit, @Nullable Pointer old, Pointer next, RelationState state) {
    RelationName name = next.name();
    if (!next.isExactly(old)) {
      if (old != null) {
        delete(old);
      }
      database.execute(
          "INSERT OR IGNORE INTO iceberg_namespace_properties VALUES (?, ?, 'exists', 'true')",
          NAME,
          name.schema());
      database.execute(
          """
          INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, iceberg_type,
                                      metadata_location, previous_metadata_location)
          VALUES (?, ?, ?, ?, ?, ?)
          """,
          NAME,
          name.schema(),
          name.name(),
          next.kind().name(),
          next.file(),
          state.content().modified() ? state.content().file() : null);
    }
    record(commit, name, next, commit);
    Summary summary = state.content().summary().get();
    database.execute(
        """
        UPDATE weir_changes
        SET uuid = ?, snapshot_id = ?, schema_id = ?, data_version = ?, row_count = ?, provenance = ?
        WHERE relation_key = ? AND commit_id = ?
        """,
        summary.uuid(),
        summary.snapshotId(),
        summary.schemaId(),
        summary.dataVersion(),
        summary.rows(),
        Json.write(ProvenanceJson.write(state.provenance())),
        Pointer.key(name),
        commit);
  }

  private void delete(Pointer pointer) {
    database.execute(
        "DELETE FROM iceberg_tables WHERE catalog_name = ? AND table_namespace = ? AND table_name = ?",
        NAME,
        pointer.name().schema(),
        pointer.name().name());
  }

  private void record(
      long commit, RelationName name, @Nullable Pointer pointer, @Nullable Long writtenIn) {
    database.execute("INSERT OR IGNORE INTO weir_relations VALUES (?)", Pointer.key(name));
    database.execute(
        """
        INSERT OR REPLACE INTO weir_changes
          (relation_key, commit_id, namespace, name, kind, metadata_location, written_in)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        """,
        Pointer.key(name),
        commit,
        name.schema(),
        name.name(),
        pointer == null ? null : pointer.kind().name(),
        pointer == null ? null : pointer.file(),
        writtenIn);
  }

  private static Pointer pointer(ResultSet row) throws SQLException {
    return new Pointer(
        new RelationName(row.getString("namespace"), row.getString("name")),
        Kind.valueOf(row.getString("kind")),
        row.getString("metadata_location"));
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
