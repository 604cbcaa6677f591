package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.lake.LakeStates;
import dev.weir.lake.LakeStates.World;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.iceberg.Summary;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * All the tables of all the states that a lake keeps. Making it reads no metadata file of Weir's.
 */
final class Inventory {
  private final List<World> worlds;
  private final Map<String, StoredTable> tables = new LinkedHashMap<>();
  private final Map<Map.Entry<RelationName, String>, Relation> byDataVersion = new HashMap<>();

  Inventory(List<World> worlds) {
    this.worlds = worlds;
    for (World world : worlds) {
      for (RelationName name : world.relations().names()) {
        Relation relation = world.relations().find(name).orElseThrow();
        byDataVersion.putIfAbsent(Map.entry(name, relation.dataVersion()), relation);
        if (relation instanceof LakeTable table) {
          tables
              .computeIfAbsent(LakeStates.summary(table).uuid(), StoredTable::new)
              .shownIn(world, table);
        }
      }
    }
  }

  /** Oldest first. The last is main as it is now. */
  List<World> worlds() {
    return worlds;
  }

  Relations main() {
    return worlds.get(worlds.size() - 1).relations();
  }

  Collection<StoredTable> tables() {
    return tables.values();
  }

  StoredTable table(String uuid) {
    return Objects.requireNonNull(tables.get(uuid));
  }

  /** The version that a state's table is. */
  Version versionOf(LakeTable table) {
    Summary summary = LakeStates.summary(table);
    return table(summary.uuid()).version(summary.snapshotId()).orElseThrow();
  }

  /**
   * Those of the relations that something was made from which the lake still keeps as they were.
   */
  Map<RelationName, Relation> inputsOf(Provenance provenance) {
    Map<RelationName, Relation> found = new TreeMap<>();
    provenance
        .inputs()
        .forEach(
            (name, version) ->
                Optional.ofNullable(byDataVersion.get(Map.entry(name, version)))
                    .ifPresent(relation -> found.put(name, relation)));
    return found;
  }
}
