package dev.weir.ops.forget;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds the columns that are copies of one that names a subject in another target's lake. That lake
 * is not erased from here, so their tables are where the people enter this one.
 */
record BorrowedKeys(String subject, Bench bench) {
  /** Whether a state of a table was made from another target's lake. */
  static boolean isBorrowed(Version.Sighting seen) {
    return seen.table().provenance().inputs().keySet().stream()
        .anyMatch(input -> Lenders.lenderOf(input, seen.world()).isPresent());
  }

  /** Such columns of every version of a table. */
  Set<String> of(StoredTable table) {
    Set<String> keys = Roles.names();
    Set<String> queries = new HashSet<>();
    for (Version version : table.versions()) {
      Version.Sighting seen = version.last();
      if (isBorrowed(seen) && queries.add(seen.table().provenance().compiledSql())) {
        keys.addAll(of(seen.table(), seen.world(), new HashSet<>()));
      }
    }
    return keys;
  }

  /**
   * @param entered the relations that this one is being looked at for, as one may read itself
   */
  private Set<String> of(Relation relation, Relations world, Set<RelationName> entered) {
    Set<String> keys = Roles.names();
    if (!entered.add(relation.name())) {
      return keys;
    }
    if (Lenders.lenderOf(relation.name(), world).isPresent()) {
      PiiTags.of(relation).stream()
          .filter(tag -> subject.equalsIgnoreCase(tag.subject()))
          .forEach(tag -> keys.add(tag.column()));
    }
    Provenance made = relation.provenance();
    String sql = relation instanceof LakeView view ? view.sql() : made.compiledSql();
    if (sql != null) {
      EngineKind engine = relation instanceof LakeView view ? view.engine() : made.writtenFor();
      Relations scene = Lenders.seenBy(relation, world);
      QueryLineage lineage = bench.lineage(sql, engine, scene);
      Map<RelationName, Set<String>> inputs = new HashMap<>();
      for (RelationName name : lineage.relations()) {
        scene.find(name).ifPresent(input -> inputs.put(name, of(input, world, entered)));
      }
      for (Column column : bench.columns(relation)) {
        if (Tags.originals(lineage, column.name())
            .anyMatch(
                source ->
                    inputs.getOrDefault(source.relation(), Set.of()).contains(source.name()))) {
          keys.add(column.name());
        }
      }
    }
    entered.remove(relation.name());
    return keys;
  }
}
