package dev.weir.server.catalog;

import dev.weir.base.RelationName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table, view or other model of the catalog.
 *
 * @param key names it in an address: its schema and its name
 * @param id dbt's unique id; null if only the lake has it
 * @param name as runs show it
 * @param kind a model's materialization, or else load, source, seed or snapshot
 * @param stored null if the lake does not have it
 * @param parents the keys of the entries that it names
 */
public record TableEntry(
    String key,
    @Nullable String id,
    String name,
    RelationName relation,
    String kind,
    String folder,
    @Nullable String owner,
    List<String> tags,
    String description,
    @Nullable Stored stored,
    List<Field> columns,
    List<String> parents) {

  /**
   * What the lake says of it.
   *
   * @param rows null for a view, and where only a scan could tell
   * @param bytes of its current files, with those of its quarantine and its other companions
   * @param changedAt when its rows, its columns or its query last changed
   * @param movedInputs the relations that have changed since a table was built from them
   * @param problem why its metadata could not be read
   */
  public record Stored(
      boolean isTable,
      @Nullable Long rows,
      long bytes,
      @Nullable Instant changedAt,
      long quarantined,
      List<RelationName> movedInputs,
      @Nullable String problem) {}

  /**
   * A column of the lake's relation, or one that only the project describes.
   *
   * @param personal how its own pii tag reads; null if it has none
   */
  public record Field(
      String name, String type, String description, @Nullable String personal, boolean isStored) {}

  public @Nullable Long rows() {
    return stored == null ? null : stored.rows();
  }

  public @Nullable Instant changedAt() {
    return stored == null ? null : stored.changedAt();
  }

  public long quarantined() {
    return stored == null ? 0 : stored.quarantined();
  }
}
