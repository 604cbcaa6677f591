package dev.weir.lake.upkeep;

import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.refs.Commit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rows in which lake commits record relations, and which of them some commits still see. */
final class CommitRows {
  private final List<Change> rows;

  /**
   * @param file null for a drop
   * @param writtenIn the commit whose row holds the provenance, or 0
   */
  record Change(
      long line,
      String key,
      long commit,
      @Nullable Kind kind,
      @Nullable String file,
      @Nullable String amends,
      long writtenIn) {
    boolean isWrittenByWeir() {
      return writtenIn == commit;
    }
  }

  CommitRows(Database database) {
    rows =
        database.list(
            """
            SELECT line, relation_key, commit_id, kind, metadata_location, amends, written_in
            FROM weir_changes ORDER BY line, relation_key, commit_id
            """,
            row ->
                new Change(
                    row.getLong(1),
                    row.getString(2),
                    row.getLong(3),
                    row.getString(4) == null ? null : Kind.valueOf(row.getString(4)),
                    row.getString(5),
                    row.getString(6),
                    row.getLong(7)));
  }

  List<Change> all() {
    return rows;
  }

  /** The rows that make up the lake as of any of the commits. */
  List<Change> seenBy(Collection<Commit> commits) {
    Map<Long, TreeSet<Long>> lines = new HashMap<>();
    commits.forEach(
        commit -> lines.computeIfAbsent(commit.line(), line -> new TreeSet<>()).add(commit.id()));
    List<Change> seen = new ArrayList<>();
    for (int index = 0; index < rows.size(); index++) {
      Change row = rows.get(index);
      boolean isLast = index + 1 == rows.size() || !isSameRelation(row, rows.get(index + 1));
      Long first = lines.getOrDefault(row.line(), new TreeSet<>()).ceiling(row.commit());
      if (first != null && (isLast || first < rows.get(index + 1).commit())) {
        seen.add(row);
      }
    }
    return seen;
  }

  /** Those, and the rows that hold their provenance, less the drops of what is then unknown. */
  Set<Change> neededBy(Collection<Commit> commits) {
    Set<Change> needed = new HashSet<>(seenBy(commits));
    Set<Map.Entry<String, Long>> writes = new HashSet<>();
    needed.forEach(row -> writes.add(Map.entry(row.key(), row.writtenIn())));
    Change previous = null;
    for (Change row : rows) {
      if (writes.contains(Map.entry(row.key(), row.commit()))) {
        needed.add(row);
      } else if (row.file() == null && (previous == null || !isSameRelation(previous, row))) {
        needed.remove(row);
      }
      previous = needed.contains(row) ? row : previous;
    }
    return needed;
  }

  private static boolean isSameRelation(Change one, Change other) {
    return one.line() == other.line() && one.key().equals(other.key());
  }
}
