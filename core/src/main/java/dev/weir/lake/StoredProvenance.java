package dev.weir.lake;

import dev.weir.base.Json;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.LongTexts;
import org.jspecify.annotations.Nullable;

/** The provenance in a commit's row for a relation. A long load state is kept apart, in parts. */
record StoredProvenance(Database database, String key, long commit) {
  Provenance read() {
    record Row(String json, @Nullable String parts) {}
    Row stored =
        database
            .first(
                "SELECT provenance, load_state_parts FROM weir_changes WHERE relation_key = ? AND commit_id = ?",
                row -> new Row(row.getString(1), row.getString(2)),
                key,
                commit)
            .orElseThrow();
    Provenance provenance = ProvenanceJson.read(Json.tree(stored.json()));
    return stored.parts() == null
        ? provenance
        : provenance.withLoadState(new LongTexts(database).read(stored.parts()));
  }

  /** The caller provides the transaction. */
  void write(Provenance provenance) {
    String state = provenance.loadState();
    String parts =
        state != null && state.length() > LongTexts.LONGEST_WHOLE
            ? new LongTexts(database).write(state)
            : null;
    database.execute(
        "UPDATE weir_changes SET provenance = ?, load_state_parts = ? WHERE relation_key = ? AND commit_id = ?",
        Json.write(
            ProvenanceJson.write(parts == null ? provenance : provenance.withLoadState(null))),
        parts,
        key,
        commit);
  }
}
