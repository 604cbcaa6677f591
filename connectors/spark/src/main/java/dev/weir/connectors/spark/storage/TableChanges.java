package dev.weir.connectors.spark.storage;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.RowChanges;
import dev.weir.engine.RowChanges.Extent;
import dev.weir.engine.Session;
import dev.weir.engine.StoredRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.FileScanTask;

/**
 * Tells by its files how the rows of one whole table have changed. Of any other query it can tell
 * only that nothing under it has.
 *
 * @param earlier the data version that each relation had
 */
public record TableChanges(Session session, Relations lake, Map<RelationName, String> earlier) {
  /** See {@link Session#changes}. */
  public Optional<RowChanges> of(String query) {
    if (session.analyse(query).relations().stream().allMatch(this::isUnchanged)) {
      String none = "select * from " + Sql.enclosed(query) + " limit 0";
      return Optional.of(new RowChanges(none, none, Extent.NONE));
    }
    List<Token> tokens = session.dialect().tokens(query);
    boolean takesAll =
        Tokens.is(tokens, 0, "select") && Tokens.is(tokens, 1, "*") && Tokens.is(tokens, 2, "from");
    return DottedName.at(tokens, 3)
        .filter(name -> takesAll && name.next() == tokens.size())
        .flatMap(name -> session.names().find(name.parts()))
        .flatMap(relation -> lake.findTable(relation.name()))
        .flatMap(
            table ->
                table
                    .filesAt(earlier.getOrDefault(table.name(), ""))
                    .map(before -> between(table, before)));
  }

  private boolean isUnchanged(RelationName name) {
    return lake.find(name)
        .map(Relation::dataVersion)
        .filter(version -> version.equals(earlier.get(name)))
        .isPresent();
  }

  /** All rows of a file whose deletes have changed count as removed, and its live ones as added. */
  private RowChanges between(LakeTable table, List<FileScanTask> before) {
    List<FileScanTask> added = StoredRows.without(table.files(), before);
    return new RowChanges(
        rows(table, added),
        rows(table, StoredRows.without(before, table.files())),
        added.size() < table.files().size() ? Extent.PART : Extent.WHOLE);
  }

  private String rows(LakeTable table, List<FileScanTask> files) {
    return session.storage().scan(table, files).columnsOnly(session.dialect());
  }
}
