package dev.weir.server.privacy;

import dev.weir.base.RelationName;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.types.Types.NestedField;

/** The columns of one state of the lake that may hold personal values. It errs towards hiding. */
record PersonalColumns(Map<RelationName, SortedSet<String>> byRelation) {
  static final PersonalColumns NONE = new PersonalColumns(Map.of());

  static PersonalColumns of(Collection<ColumnName> columns) {
    Map<RelationName, SortedSet<String>> byRelation = new TreeMap<>();
    for (ColumnName column : columns) {
      byRelation
          .computeIfAbsent(column.relation(), any -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER))
          .add(column.name());
    }
    return new PersonalColumns(byRelation);
  }

  List<ColumnName> all() {
    List<ColumnName> all = new ArrayList<>();
    byRelation.forEach(
        (name, columns) -> columns.forEach(column -> all.add(new ColumnName(name, column))));
    return all;
  }

  /** Names compare without regard to case. */
  SortedSet<String> in(RelationName relation) {
    return byRelation.getOrDefault(relation, Collections.emptySortedSet());
  }

  /**
   * These columns of the present, as an earlier or a staged state has them: by their names, and by
   * their field ids, since a table or a column may have been renamed.
   */
  Set<ColumnName> carried(Relations present, Relations other) {
    Map<String, Relation> byIdentity = new HashMap<>();
    other
        .names()
        .forEach(
            name -> other.find(name).ifPresent(found -> byIdentity.put(found.identity(), found)));
    Set<ColumnName> carried = new TreeSet<>(all());
    byRelation.forEach(
        (name, columns) -> {
          Relation now = present.find(name).orElse(null);
          Relation then = now == null ? null : byIdentity.get(now.identity());
          if (now instanceof LakeTable && then != null) {
            for (NestedField field : now.schema().columns()) {
              String former = then.schema().findColumnName(field.fieldId());
              if (columns.contains(field.name()) && former != null) {
                carried.add(new ColumnName(then.name(), former));
              }
            }
          }
        });
    return carried;
  }
}
