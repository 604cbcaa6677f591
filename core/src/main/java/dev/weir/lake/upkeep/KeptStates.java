package dev.weir.lake.upkeep;

import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.refs.Refs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds every state that the catalog names. */
public final class KeptStates {
  private KeptStates() {}

  /**
   * Those of commits, oldest first, then the published and the saved ones. Give it a transaction.
   */
  public static List<KeptState> in(Database database) {
    Set<KeptState> states = new LinkedHashSet<>();
    new CommitRows(database)
        .seenBy(new Refs(database).commits()).stream()
            .sorted(Comparator.comparingLong(CommitRows.Change::commit))
            .forEach(
                row -> {
                  if (row.kind() != null) {
                    states.add(
                        new KeptState(KeptState.Role.RECORDED, row.kind(), row.file(), null));
                  }
                });
    states.addAll(published(database));
    states.addAll(
        database.list(
            "SELECT kind, served FROM weir_served WHERE served NOT IN ('', file) ORDER BY 2",
            KeptStates::pointer));
    SavedRows.bases(database)
        .forEach(base -> base.pointers().forEach(each -> states.add(SavedRows.stateIn(each))));
    SavedRows.changes(database).forEach(change -> states.add(change.kept()));
    return List.copyOf(states);
  }

  /** The database may hold other Iceberg catalogs than the lake's, and their tables count too. */
  static List<KeptState> published(Database database) {
    return database.list(
        """
        SELECT coalesce(iceberg_type, 'TABLE'), metadata_location FROM iceberg_tables
        WHERE metadata_location IS NOT NULL ORDER BY 2
        """,
        KeptStates::pointer);
  }

  private static KeptState pointer(ResultSet row) throws SQLException {
    return new KeptState(
        KeptState.Role.PUBLISHED, Kind.valueOf(row.getString(1)), row.getString(2), null);
  }
}
