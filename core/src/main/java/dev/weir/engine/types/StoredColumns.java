package dev.weir.engine.types;

import dev.weir.engine.Column;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;

/** Tells a relation's columns as a query sees them, without starting an engine. */
public final class StoredColumns {
  private StoredColumns() {}

  public static List<Column> of(Schema schema, Map<String, String> properties) {
    return schema.columns().stream()
        .map(field -> new Column(field.name(), TypeMapping.declared(field, properties).sql()))
        .toList();
  }
}
