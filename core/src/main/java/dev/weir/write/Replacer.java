package dev.weir.write;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;

import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeTable;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;

/** Carries out one replace-where. */
record Replacer(
    Session session, Destination destination, Write.ReplaceWhere write, List<Column> incoming) {
  WriteResult into(LakeTable table) {
    StoredRows stored =
        write.removal() instanceof Removal.KeysIn keys
            ? reachable(table, keys)
            : session.storage().scan(table);
    String going = "select %s, %s from (%s)".formatted(FILE, POSITION, removed(stored));
    try (TemporaryTable places = TemporaryTable.of(session, "places", going)) {
      long count = session.number("select count(*) from " + places.name());
      if (count > 0 && bringsBackTheSame(stored, places, count)) {
        destination.edit().apply();
        return new WriteResult(count, 0, 0, 0, 0, count);
      }
      List<DataFile> files = destination.write(write.query(), incoming, RowOrder.IRRELEVANT);
      long removed = new RowChange(session, destination, stored).apply(places.rows(), files);
      return new WriteResult(Destination.rowsIn(files), 0, 0, 0, 0, removed);
    }
  }

  private StoredRows reachable(LakeTable table, Removal.KeysIn keys) {
    List<Column> given = session.describe(keys.query());
    return Pairing.of(destination, keys.match(), given)
        .reachable(table, destination.conformed(keys.query(), given));
  }

  private String removed(StoredRows stored) {
    if (write.removal() instanceof Removal.Matching matching) {
      String rows = stored.query();
      for (String condition : matching.conditions()) {
        rows = Pairing.where(rows, destination, condition);
      }
      return rows;
    }
    Removal.KeysIn keys = (Removal.KeysIn) write.removal();
    List<Column> given = session.describe(keys.query());
    Pairing pairing = Pairing.of(destination, keys.match(), given);
    return "select * from (%s) as %s semi join (%s) as %s on %s"
        .formatted(
            pairing.candidates(stored),
            Match.STORED,
            pairing.keyed(destination.conformed(keys.query(), given)),
            Match.INCOMING,
            pairing.pairs());
  }

  /**
   * Rows are compared as text, which tells apart values that are merely equal, such as -0 and 0.
   */
  private boolean bringsBackTheSame(StoredRows stored, TemporaryTable places, long count) {
    if (session.count(write.query()) != count) {
      return false;
    }
    SqlDialect dialect = session.dialect();
    String texts =
        destination.columns().stream()
            .map(column -> dialect.exact(dialect.identifier(column.name()), column.type()))
            .collect(Collectors.joining(", "));
    return session.number(
            """
            select count(*) from (
              select %1$s from (%2$s)
              except all
              select %1$s from (%3$s) semi join %4$s using (%5$s, %6$s))"""
                .formatted(
                    texts,
                    destination.conformed(write.query(), incoming),
                    stored.query(),
                    places.name(),
                    FILE,
                    POSITION))
        == 0;
  }
}
