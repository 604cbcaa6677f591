package dev.weir.load;

import dev.weir.base.RelationName;
import dev.weir.engine.BeyondEngine;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.types.StoredColumns;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.load.typing.Typing;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Remote;
import dev.weir.project.loads.Setting;
import dev.weir.write.Annotations;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.SchemaChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;
import org.jspecify.annotations.Nullable;

/** Fits a load, whose types are the embedded engine's, to the engine that has its rows. */
record EngineFit(LoadDefinition load, RelationName table, LoadContext context) {
  private static final String JSON = "JSON";

  /** The stored columns that deliveries fill, and the load's bookkeeping; none before the first. */
  List<Column> storedColumns() {
    Stage stage = context.stage();
    if (stage.find(table).isEmpty()) {
      return List.of();
    }
    if (!isElsewhere()) {
      return KeyedTable.ownColumns(context.session(), stage, table);
    }
    Relation stored = stage.find(table).orElseThrow();
    List<String> derived = Keying.of(stage, table).map(Keying::derived).orElse(List.of());
    return StoredColumns.of(stored.schema(), stored.properties()).stream()
        .filter(column -> !derived.contains(column.name()))
        .toList();
  }

  /** Throws {@link BeyondEngine} if the load's source or one of its types rules the engine out. */
  void require() {
    if (!isElsewhere()) {
      return;
    }
    if (!(load.from() instanceof FileOrigin files) || files.documents() != null) {
      throw new BeyondEngine("its source is not CSV, JSON or Parquet files");
    }
    Remote remote = files.remote();
    if (remote != null && remote.service() != Remote.Service.S3) {
      throw new BeyondEngine("its files are neither on a disk nor on S3");
    }
    List<Column> columns = new ArrayList<>(storedColumns());
    for (Setting declared : load.columns()) {
      columns.add(new Column(declared.key(), Typing.declared(context.embedded(), declared).type()));
    }
    for (Column column : columns) {
      if (!context.session().loadDialect().hasType(column.type())) {
        throw new BeyondEngine("its column '%s' is a %s".formatted(column.name(), column.type()));
      }
    }
  }

  /**
   * Does a write. Another engine takes JSON for text and will not write it, since it could not keep
   * it valid. The load has seen to that, so the table has the type again afterwards.
   */
  <T> T asPlainTypes(List<Column> columns, Supplier<T> write) {
    if (!isElsewhere() || columns.stream().noneMatch(EngineFit::isJson)) {
      return write.get();
    }
    annotate(columns, null);
    T result = write.get();
    annotate(columns, JSON);
    return result;
  }

  /** Some changes as the engine can make them, within {@link #asPlainTypes}. */
  List<SchemaChange> plain(List<SchemaChange> changes) {
    List<SchemaChange> plain = new ArrayList<>();
    for (SchemaChange change : changes) {
      if (isElsewhere() && change instanceof SchemaChange.Add added && added.type().equals(JSON)) {
        plain.add(new SchemaChange.Add(added.column(), SqlDialect.TEXT));
      } else if (isElsewhere()
          && change instanceof SchemaChange.Retype retyped
          && isOrWasJson(retyped)) {
        throw new BeyondEngine(
            "its column '%s' changes from or to JSON".formatted(retyped.column()));
      } else {
        plain.add(change);
      }
    }
    return plain;
  }

  private boolean isOrWasJson(SchemaChange.Retype change) {
    return change.type().equals(JSON)
        || storedColumns().contains(new Column(change.column(), JSON));
  }

  private void annotate(List<Column> columns, @Nullable String type) {
    Stage stage = context.stage();
    for (RelationName name : Loader.relations(table)) {
      Schema schema = stage.findTable(name).map(LakeTable::schema).orElseGet(Schema::new);
      List<Column> present =
          columns.stream()
              .filter(each -> isJson(each) && schema.asStruct().field(each.name()) != null)
              .toList();
      context
          .embedded()
          .storage()
          .typeProperties(schema, present)
          .keySet()
          .forEach(key -> Annotations.setProperty(stage, name, key, type));
    }
  }

  private static boolean isJson(Column column) {
    return column.type().equals(JSON);
  }

  private boolean isElsewhere() {
    return context.session().dialect().isDistributed();
  }
}
