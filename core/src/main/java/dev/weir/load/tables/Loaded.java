package dev.weir.load.tables;

import dev.weir.base.Digest;
import dev.weir.base.Json;
import dev.weir.load.tables.SourceTable.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The position of a table feed: the version that was loaded last.
 *
 * @param newest when the newest of its files was added
 * @param files a digest of its files
 */
record Loaded(String tableId, String version, String schema, long newest, String files) {
  static Loaded of(Version version, List<TableFile> files) {
    return new Loaded(
        version.tableId(),
        version.id(),
        Digest.of(List.of(version.schema())),
        files.stream().mapToLong(TableFile::added).max().orElse(-1),
        digest(files.stream()));
  }

  /** Empty before the first load, and after one from a source of another kind. */
  static Optional<Loaded> read(@Nullable String position) {
    return Optional.ofNullable(position)
        .filter(text -> text.startsWith("{\"table_id\":"))
        .map(text -> Json.read(text, Loaded.class));
  }

  boolean is(Version other) {
    return tableId.equals(other.tableId()) && version.equals(other.id()) && hasColumnsOf(other);
  }

  boolean hasColumnsOf(Version other) {
    return schema.equals(Digest.of(List.of(other.schema())));
  }

  /**
   * This version's files, if all of them are still among a later one's. So a table that only grows
   * need not keep its old versions.
   */
  Optional<List<TableFile>> foundAmong(List<TableFile> later) {
    List<TableFile> old = later.stream().filter(file -> file.added() <= newest).toList();
    return digest(old.stream()).equals(files) ? Optional.of(old) : Optional.empty();
  }

  private static String digest(Stream<TableFile> files) {
    return Digest.of(files.map(TableFile::id).sorted().toList());
  }
}
