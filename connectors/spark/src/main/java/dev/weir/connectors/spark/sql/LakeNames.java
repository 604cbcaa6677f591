package dev.weir.connectors.spark.sql;

import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Spelling;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Names;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the names in a statement mean in the lake.
 *
 * @param databases the names by which the statement calls the lake
 * @param searchPath where a name without a schema is looked for
 */
public record LakeNames(Relations relations, List<String> databases, List<String> searchPath) {
  public static LakeNames of(Relations relations, EngineOptions options) {
    return new LakeNames(relations, List.of(options.database()), List.of(options.schema(), "main"));
  }

  /** The names inside a view, which may have been made under another target. */
  LakeNames inside(LakeView view) {
    String database = databases.get(0);
    List<String> path = new ArrayList<>(List.of(view.name().schema()));
    path.addAll(searchPath.subList(searchPath.size() - 2, searchPath.size()));
    return new LakeNames(
        Lenders.seenBy(view, relations),
        List.of(database, view.properties().getOrDefault(Names.DATABASE_PROPERTY, database)),
        path);
  }

  public Optional<Relation> find(List<String> parts) {
    return meanings(parts).stream().flatMap(name -> relations.find(name).stream()).findFirst();
  }

  /** Where a new relation of a name belongs. Empty if the name is of another catalog. */
  public Optional<RelationName> place(List<String> parts) {
    return parts.size() < 3 || isInLake(parts) || find(parts).isPresent()
        ? meanings(parts).stream().findFirst()
        : Optional.empty();
  }

  /** Whether a name begins with the lake's, so that it can mean nothing of the cluster's. */
  boolean isInLake(List<String> parts) {
    return parts.size() > 2 && isLake(parts.get(0));
  }

  private List<RelationName> meanings(List<String> parts) {
    String first = parts.get(0);
    List<String> schemas =
        switch (parts.size()) {
          case 1 -> searchPath;
          case 2 -> List.of(first);
          case 3 -> List.of(isLake(first) ? parts.get(1) : first + "__" + parts.get(1));
          default -> List.of();
        };
    return schemas.stream()
        .map(schema -> new RelationName(schema, parts.get(parts.size() - 1)))
        .toList();
  }

  private boolean isLake(String database) {
    return databases.stream().anyMatch(database::equalsIgnoreCase);
  }

  /** Adds to the problem of a missing table the lake's nearest name. */
  public Problem suggesting(Problem problem, String missing) {
    return Spelling.nearest(missing, relations.names().stream().map(RelationName::name).toList())
        .flatMap(
            nearest ->
                relations.names().stream().filter(name -> name.name().equals(nearest)).findFirst())
        .map(name -> problem.withHint("Did you mean '" + name + "'?"))
        .orElse(problem);
  }
}
