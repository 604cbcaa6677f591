package dev.weir.ops.versions;

import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Stages for some names the states that they have in other versions of the lake. */
final class Restoration {
  private final Stage stage;
  private final Map<String, Relation> latest = new HashMap<>();

  /**
   * @param departed relations that the line has had and may have no longer, oldest first
   */
  Restoration(Stage stage, List<Relation> departed) {
    this.stage = stage;
    departed.forEach(relation -> latest.put(relation.identity(), relation));
  }

  /**
   * @param sources for each name, the version whose state it is to have
   * @return the tables whose columns or partitioning cannot be joined to their history
   */
  List<RelationName> apply(SortedMap<RelationName, Relations> sources) {
    for (RelationName name : sources.keySet()) {
      stage.base().find(name).ifPresent(now -> latest.put(now.identity(), now));
    }
    List<RelationName> clashes = new ArrayList<>();
    sources.forEach(
        (name, version) -> {
          Relation source = version.find(name).orElse(null);
          if (source == null) {
            stage.drop(name);
          } else if (!stage.restore(source, latest.getOrDefault(source.identity(), source))) {
            clashes.add(name);
          }
        });
    return clashes;
  }
}
