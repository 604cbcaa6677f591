package dev.weir.write;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.TableRules;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.lake.TableEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Stages what describes a relation and leaves its rows alone. An empty comment is no comment. */
public final class Annotations {
  /** The property in which Iceberg's engines keep a table's or a view's comment. */
  private static final String COMMENT = "comment";

  private Annotations() {}

  /** Sets a property, or with null removes it. A relation that has it so already is left alone. */
  public static void setProperty(
      Stage stage, RelationName name, String key, @Nullable String value) {
    Relation relation = stage.find(name).orElseThrow();
    if (Objects.equals(relation.properties().get(key), value)) {
      return;
    }
    if (relation instanceof LakeView view) {
      Map<String, String> properties = new TreeMap<>(view.properties());
      properties.compute(key, (same, earlier) -> value);
      stage.defineView(name, view.sql(), view.schema(), properties);
      return;
    }
    TableEdit edit = stage.edit(name);
    if (value == null) {
      edit.removeProperties(Set.of(key));
    } else {
      edit.setProperties(Map.of(key, value));
    }
    edit.apply();
  }

  public static String commentOf(Relation relation) {
    return relation.properties().getOrDefault(COMMENT, "");
  }

  public static void comment(Stage stage, RelationName name, String text) {
    setProperty(stage, name, COMMENT, orNull(text));
  }

  /** Comments on some columns, whatever the case of their names. */
  public static void commentOnColumns(
      Stage stage, RelationName name, Map<String, String> comments) {
    Relation relation = stage.find(name).orElseThrow();
    List<NestedField> fields = relation.schema().columns();
    List<Column> columns = fields.stream().map(field -> new Column(field.name(), "")).toList();
    Map<String, String> texts = new TreeMap<>();
    comments.forEach(
        (column, text) ->
            texts.put(ColumnNames.require(column, columns, name.toString()).name(), text));
    if (relation instanceof LakeView view) {
      List<NestedField> commented = new ArrayList<>();
      for (NestedField field : fields) {
        String text = texts.get(field.name());
        commented.add(text == null ? field : NestedField.from(field).withDoc(orNull(text)).build());
      }
      stage.defineView(name, view.sql(), new Schema(commented), view.properties());
    } else if (!texts.isEmpty()) {
      TableEdit edit = stage.edit(name);
      edit.evolveSchema(
          update -> texts.forEach((column, text) -> update.updateColumnDoc(column, orNull(text))));
      edit.apply();
    }
  }

  /** Gives a table the comments, defaults and constraints of another that has the same columns. */
  public static void copy(LakeTable from, Stage stage, RelationName to) {
    for (String key : List.of(COMMENT, TableRules.PROPERTY)) {
      setProperty(stage, to, key, from.properties().get(key));
    }
    commentOnColumns(stage, to, columnComments(from));
  }

  /** The comment of each column that has one. */
  public static Map<String, String> columnComments(Relation relation) {
    Map<String, String> comments = new TreeMap<>();
    relation.schema().columns().stream()
        .filter(field -> field.doc() != null)
        .forEach(field -> comments.put(field.name(), field.doc()));
    return comments;
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
