package dev.weir.model;

import dev.weir.base.Sql;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.lake.TableEdit;
import dev.weir.project.manifest.Column;
import dev.weir.project.manifest.RelationNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** dbt's {@code persist_docs}: descriptions as a relation's comment and its columns' docs. */
public final class PersistedDocs {
  /** The property in which Iceberg's engines keep a relation's comment. */
  private static final String COMMENT = "comment";

  private PersistedDocs() {}

  /** Stages the descriptions that differ from those that the relation has. */
  public static void apply(RelationNode node, Stage stage) {
    boolean ofRelation = node.config().persistsDocs("relation");
    boolean ofColumns = node.config().persistsDocs("columns");
    Relation relation = stage.find(node.relation()).orElse(null);
    if (relation == null || !(ofRelation || ofColumns)) {
      return;
    }
    Map<String, String> properties = new TreeMap<>(relation.properties());
    if (ofRelation) {
      properties.compute(COMMENT, (key, old) -> text(node.definition().description()));
    }
    List<NestedField> fields =
        relation.schema().columns().stream()
            .map(field -> ofColumns ? described(field, node.definition().columns()) : field)
            .toList();
    if (properties.equals(relation.properties()) && fields.equals(relation.schema().columns())) {
      return;
    }
    if (relation instanceof LakeView view) {
      stage.defineView(view.name(), view.sql(), new Schema(fields), properties);
      return;
    }
    TableEdit edit = stage.edit(relation.name());
    edit.removeProperties(properties.containsKey(COMMENT) ? Set.of() : Set.of(COMMENT));
    edit.setProperties(properties);
    edit.evolveSchema(
        update -> fields.forEach(field -> update.updateColumnDoc(field.name(), field.doc())));
    edit.apply();
  }

  private static NestedField described(NestedField field, List<Column> columns) {
    String doc =
        columns.stream()
            .filter(column -> Sql.unquoted(column.name()).equalsIgnoreCase(field.name()))
            .map(Column::description)
            .findFirst()
            .orElse("");
    return NestedField.from(field).withDoc(text(doc)).build();
  }

  private static @Nullable String text(String description) {
    return description.isEmpty() ? null : description;
  }
}
