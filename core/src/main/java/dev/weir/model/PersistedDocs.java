package dev.weir.model;

import dev.weir.base.Sql;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.project.manifest.Column;
import dev.weir.project.manifest.RelationNode;
import dev.weir.write.Annotations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.types.Types.NestedField;

/** dbt's {@code persist_docs}: descriptions as a relation's comment and its columns' docs. */
public final class PersistedDocs {
  private PersistedDocs() {}

  /** Stages the descriptions that differ from those that the relation has. */
  public static void apply(RelationNode node, Stage stage) {
    Relation relation = stage.find(node.relation()).orElse(null);
    if (relation == null) {
      return;
    }
    String description = node.definition().description();
    if (node.config().persistsDocs("relation")
        && !description.equals(Annotations.commentOf(relation))) {
      Annotations.comment(stage, relation.name(), description);
    }
    if (node.config().persistsDocs("columns")) {
      Map<String, String> changed = changedColumns(node.definition().columns(), relation);
      if (!changed.isEmpty()) {
        Annotations.commentOnColumns(stage, relation.name(), changed);
      }
    }
  }

  /** As in dbt, a described column that the relation lacks is passed over. */
  private static Map<String, String> changedColumns(List<Column> described, Relation relation) {
    Map<String, String> descriptions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    described.forEach(
        column -> descriptions.put(Sql.unquoted(column.name()), column.description()));
    Map<String, String> changed = new TreeMap<>();
    for (NestedField field : relation.schema().columns()) {
      String description = descriptions.getOrDefault(field.name(), "");
      if (!description.equals(Objects.requireNonNullElse(field.doc(), ""))) {
        changed.put(field.name(), description);
      }
    }
    return changed;
  }
}
