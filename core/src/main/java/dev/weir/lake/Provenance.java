package dev.weir.lake;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * @param contract the data contract that the relation was held to
 * @param guardHistory what the guards remember of its earlier deliveries or builds
 * @param engine the one that the compiled SQL is written for; null for DuckDB
 * @param sample that of {@code --sample} which it holds or was made from; null if it is complete
 */
public record Provenance(
    @Nullable String compiledSql,
    @Nullable String fingerprint,
    Map<RelationName, String> inputs,
    @Nullable String loadState,
    @Nullable String target,
    @Nullable String database,
    @Nullable String contract,
    @Nullable String guardHistory,
    @Nullable String engine,
    @Nullable String sample) {
  public static final Provenance NONE = new Provenance(null, null, Map.of(), null, null, null);

  public Provenance {
    inputs = Collections.unmodifiableSortedMap(new TreeMap<>(inputs));
  }

  /** That of a relation that has not been held to a contract, and has no history. */
  public Provenance(
      @Nullable String compiledSql,
      @Nullable String fingerprint,
      Map<RelationName, String> inputs,
      @Nullable String loadState,
      @Nullable String target,
      @Nullable String database) {
    this(compiledSql, fingerprint, inputs, loadState, target, database, null, null, null, null);
  }

  /** The inputs that a state of the lake has at another version than was read, or not at all. */
  public List<RelationName> movedInputs(Relations lake) {
    return inputs.keySet().stream()
        .filter(
            name ->
                !lake.find(name)
                    .map(Relation::dataVersion)
                    .equals(Optional.ofNullable(inputs.get(name))))
        .toList();
  }

  /** The engine that can run the compiled SQL. */
  public EngineKind writtenFor() {
    return Optional.ofNullable(engine).flatMap(EngineKind::of).orElse(EngineKind.DUCKDB);
  }

  public Provenance withContract(@Nullable String text) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        loadState,
        target,
        database,
        text,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withCompiledSql(@Nullable String sql) {
    return new Provenance(
        sql,
        fingerprint,
        inputs,
        loadState,
        target,
        database,
        contract,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withFingerprint(@Nullable String value) {
    return new Provenance(
        compiledSql,
        value,
        inputs,
        loadState,
        target,
        database,
        contract,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withInputs(Map<RelationName, String> versions) {
    return new Provenance(
        compiledSql,
        fingerprint,
        versions,
        loadState,
        target,
        database,
        contract,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withLoadState(@Nullable String state) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        state,
        target,
        database,
        contract,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withGuardHistory(@Nullable String history) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        loadState,
        target,
        database,
        contract,
        history,
        engine,
        sample);
  }

  public Provenance withTarget(String targetName, String databaseName) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        loadState,
        targetName,
        databaseName,
        contract,
        guardHistory,
        engine,
        sample);
  }

  public Provenance withEngine(@Nullable String word) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        loadState,
        target,
        database,
        contract,
        guardHistory,
        word,
        sample);
  }

  public Provenance withSample(@Nullable String text) {
    return new Provenance(
        compiledSql,
        fingerprint,
        inputs,
        loadState,
        target,
        database,
        contract,
        guardHistory,
        engine,
        text);
  }
}
