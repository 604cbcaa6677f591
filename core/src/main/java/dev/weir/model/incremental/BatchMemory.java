package dev.weir.model.incremental;

import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a microbatch model's table was built from. It is published with the table's rows.
 *
 * @param end the end of the latest batch that was built
 * @param context a digest of all that bears on every batch: the SQL, the config and other parents
 * @param ownVersion the table's data version as the batches left it
 * @param inputs the versions under each parent that has an event time
 * @param fromBegin whether Weir has built every batch, so that none holds rows from elsewhere
 * @param uniform whether every batch is what building it in this context would give
 */
public record BatchMemory(
    Instant end,
    String context,
    String ownVersion,
    List<Version> inputs,
    boolean fromBegin,
    boolean uniform) {

  /** The data version of one relation under a parent, which is named by its id. */
  public record Version(String parent, RelationName relation, String version) {}

  public static Optional<BatchMemory> of(Relation table) {
    return Optional.ofNullable(table.provenance().loadState())
        .map(text -> Json.read(text, BatchMemory.class))
        .filter(memory -> memory.context() != null);
  }

  /** Empty for a parent whose changes were not followed. */
  public Map<RelationName, String> versionsUnder(String parent) {
    return inputs.stream()
        .filter(input -> input.parent().equals(parent))
        .collect(Collectors.toMap(Version::relation, Version::version));
  }
}
