package dev.weir.run;

import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.check.ViewCheck;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.plan.PublishedViews;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.RelationNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the published views that a run breaks by changing the columns under them. */
final class BrokenViews {
  private BrokenViews() {}

  static List<Finding> find(Attempt attempt, Set<RelationName> rebuilt) {
    Stage stage = attempt.stage();
    Manifest manifest = attempt.project().manifest();
    List<RelationNode> exposed =
        new PublishedViews(manifest, stage.base(), stage.changed())
            .nodes().stream().filter(view -> !rebuilt.contains(view.relation())).toList();
    if (exposed.isEmpty() || stage.changed().stream().allMatch(name -> keepsColumns(stage, name))) {
      return List.of();
    }
    try (Session session = attempt.engine().session()) {
      return exposed.stream().flatMap(view -> ViewCheck.run(view, session).stream()).toList();
    }
  }

  private static boolean keepsColumns(Stage stage, RelationName name) {
    return Stream.of(stage, stage.base())
            .map(lake -> lake.find(name).map(relation -> relation.schema().asStruct()))
            .distinct()
            .count()
        == 1;
  }
}
