package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeView;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The lineage of a lake's relations, from the SQL that each was last built by. */
final class StoredLineage {
  private final Session session;
  private final Relations lake;
  private final Map<RelationName, Optional<List<Column>>> columns = new HashMap<>();

  StoredLineage(Session session, Relations lake) {
    this.session = session;
    this.lake = lake;
  }

  TableLineage of(RelationName name) {
    Relation relation = lake.find(name).orElseThrow();
    Provenance provenance = relation.provenance();
    String sql = relation instanceof LakeView view ? view.sql() : provenance.compiledSql();
    List<String> names = columns(name).orElseThrow().stream().map(Column::name).toList();
    if (sql == null) {
      List<ColumnLineage> own =
          names.stream().map(each -> ColumnLineage.of(each, List.of())).toList();
      return new TableLineage(
          name,
          TableLineage.Kind.SOURCE,
          new QueryLineage(own, new TreeSet<>(), new TreeSet<>(), null));
    }
    QueryLineage query =
        session.lineage(sql, new QueryInputs(provenance.database(), null, this::columns));
    List<ColumnLineage> own =
        names.stream()
            .map(
                each ->
                    query
                        .column(each)
                        .orElse(ColumnLineage.unknown(each, "its query does not give it")))
            .toList();
    return new TableLineage(
        name,
        relation instanceof LakeView ? TableLineage.Kind.VIEW : TableLineage.Kind.TABLE,
        new QueryLineage(own, query.rows(), query.relations(), query.unknown()));
  }

  Optional<List<Column>> columns(RelationName name) {
    return columns.computeIfAbsent(
        name,
        unused ->
            lake.find(name)
                .map(found -> session.storage().columns(found.schema(), found.properties())));
  }
}
