package dev.weir.model.incremental;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.Storage;
import dev.weir.project.manifest.Incremental.OnSchemaChange;
import dev.weir.write.ColumnNames;
import dev.weir.write.Layout;
import dev.weir.write.SchemaChange;
import java.util.ArrayList;
import java.util.List;

/**
 * How a query's columns differ from those of its table.
 *
 * @param retyped with the types that the query gives them
 */
record SchemaDrift(
    List<Column> stored, List<Column> added, List<Column> missing, List<Column> retyped) {

  static SchemaDrift between(List<Column> stored, List<Column> incoming, Storage storage) {
    List<Column> added = new ArrayList<>();
    List<Column> retyped = new ArrayList<>();
    for (Column column : incoming) {
      Column old = ColumnNames.findColumn(column.name(), stored).orElse(null);
      if (old == null) {
        added.add(column);
      } else if (!old.type().equals(column.type())
          && !storage.isUntyped(old)
          && !storage.isUntyped(column)) {
        retyped.add(column);
      }
    }
    List<Column> missing =
        stored.stream()
            .filter(old -> ColumnNames.findColumn(old.name(), incoming).isEmpty())
            .toList();
    return new SchemaDrift(stored, added, missing, retyped);
  }

  /** What a policy makes of the table's columns. */
  List<SchemaChange> changes(OnSchemaChange policy, Layout layout) {
    if (policy == OnSchemaChange.FAIL && !differences().isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "The query's columns are not those of the table, and on_schema_change is 'fail'.")
          .withDetails(differences())
          .withHint(
              "Rebuild it with --full-refresh, or set on_schema_change to append_new_columns or"
                  + " sync_all_columns.")
          .toException();
    }
    List<SchemaChange> changes = new ArrayList<>();
    if (policy != OnSchemaChange.IGNORE) {
      added.forEach(column -> changes.add(new SchemaChange.Add(column.name(), column.type())));
    }
    if (policy == OnSchemaChange.SYNC_ALL_COLUMNS) {
      if (!missing.isEmpty()) {
        // A column may leave the query and partition_by at once.
        changes.add(new SchemaChange.Repartition(layout.partitionBy()));
      }
      retyped.forEach(column -> changes.add(new SchemaChange.Retype(column.name(), column.type())));
      missing.forEach(column -> changes.add(new SchemaChange.Drop(column.name())));
    }
    return changes;
  }

  void requireNoneMissing() {
    if (!missing.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "The query no longer gives the table's column %s.",
              String.join(", ", ColumnNames.of(missing)))
          .withHint(
              "Set on_schema_change to append_new_columns to keep it, or to sync_all_columns to"
                  + " drop it, or rebuild with --full-refresh.")
          .toException();
    }
  }

  private List<String> differences() {
    List<String> lines = new ArrayList<>();
    added.forEach(column -> lines.add(column.name() + " is new"));
    missing.forEach(column -> lines.add(column.name() + " is missing"));
    for (Column column : retyped) {
      String old = ColumnNames.findColumn(column.name(), stored).orElseThrow().type();
      lines.add("%s was %s and is now %s".formatted(column.name(), old, column.type()));
    }
    return lines;
  }
}
