package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Line;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the kept commits of a line have written to a relation. It reads no metadata file. */
public final class Writes {
  private final Database database;
  private final Line line;

  /**
   * A state of a relation, and the commit that brought it about.
   *
   * @param run empty if no run made the commit
   * @param rows null for a view, and where only a scan could tell
   */
  public record Entry(
      long commit, String run, Instant time, String dataVersion, @Nullable Long rows) {}

  Writes(Database database, Line line) {
    this.database = database;
    this.line = line;
  }

  /** Newest first. Neighbours share a data version where only a load's state or a tag changed. */
  public List<Entry> of(RelationName name, int limit) {
    return database.list(
        """
        SELECT made.id, made.run_id, made.committed_at, written.data_version, written.row_count
        FROM weir_changes AS written JOIN weir_commits AS made ON made.id = written.commit_id
        WHERE written.line = ? AND written.relation_key = ? AND written.data_version IS NOT NULL
        ORDER BY written.commit_id DESC LIMIT ?
        """,
        row ->
            new Entry(
                row.getLong(1),
                row.getString(2),
                Instant.parse(row.getString(3)),
                row.getString(4),
                Database.nullableLong(row, "row_count")),
        line.id(),
        Pointer.key(name),
        limit);
  }
}
