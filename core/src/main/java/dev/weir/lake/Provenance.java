package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a relation was made. It is staged and published with the relation, and the lake gives no
 * meaning to any part of it.
 *
 * @param fingerprint what the planner compares to decide on reuse
 * @param inputs the data version of each relation that was read
 * @param loadState the progress of the load that fills the table
 * @param database the name by which the compiled SQL calls the lake
 */
public record Provenance(
    @Nullable String compiledSql,
    @Nullable String fingerprint,
    Map<RelationName, String> inputs,
    @Nullable String loadState,
    @Nullable String target,
    @Nullable String database) {
  public static final Provenance NONE = new Provenance(null, null, Map.of(), null, null, null);

  public Provenance {
    inputs = Collections.unmodifiableSortedMap(new TreeMap<>(inputs));
  }

  public Provenance withCompiledSql(@Nullable String sql) {
    return new Provenance(sql, fingerprint, inputs, loadState, target, database);
  }

  public Provenance withFingerprint(@Nullable String value) {
    return new Provenance(compiledSql, value, inputs, loadState, target, database);
  }

  public Provenance withInputs(Map<RelationName, String> versions) {
    return new Provenance(compiledSql, fingerprint, versions, loadState, target, database);
  }

  public Provenance withLoadState(@Nullable String state) {
    return new Provenance(compiledSql, fingerprint, inputs, state, target, database);
  }

  public Provenance withTarget(String targetName, String databaseName) {
    return new Provenance(compiledSql, fingerprint, inputs, loadState, targetName, databaseName);
  }
}
