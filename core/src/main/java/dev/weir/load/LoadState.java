package dev.weir.load;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.load.files.FileMemory;
import dev.weir.project.loads.LoadDefinition;

/**
 * All that a load remembers. It is kept as JSON in its table's provenance, so it is published and
 * rolled back with the rows.
 *
 * @param definition a digest of the settings under which the load last ran
 */
record LoadState(String definition, FileMemory files, FeedMemory feed, ColumnMemory columns) {
  /** A microbatch model keeps a memory of its own in the same place, which has no definition. */
  static LoadState of(Relations lake, RelationName table) {
    return lake.find(table)
        .map(relation -> relation.provenance().loadState())
        .map(text -> Json.read(text, LoadState.class))
        .filter(state -> state.definition() != null)
        .orElseGet(
            () -> new LoadState("", FileMemory.empty(), FeedMemory.EMPTY, ColumnMemory.empty()));
  }

  /** Only what it remembers of its columns. The rest may name very many files. */
  static ColumnMemory columnsOf(Relations lake, RelationName table) {
    return lake.find(table)
        .map(relation -> relation.provenance().loadState())
        .map(text -> Json.read(text, OnlyColumns.class).columns())
        .orElseGet(ColumnMemory::empty);
  }

  @JsonIgnoreProperties(ignoreUnknown = true)
  private record OnlyColumns(ColumnMemory columns) {}

  /** Whether a load's settings differ from those that it last ran under. */
  boolean isRedefinedBy(LoadDefinition load) {
    return !definition.equals(load.digest());
  }

  void stage(Stage stage, RelationName table) {
    stage.setProvenance(
        table, stage.find(table).orElseThrow().provenance().withLoadState(Json.write(this)));
  }
}
