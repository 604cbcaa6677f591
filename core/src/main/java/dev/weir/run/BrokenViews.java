package dev.weir.run;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.check.ViewCheck;
import dev.weir.engine.Session;
import dev.weir.lake.LakeView;
import dev.weir.lake.Stage;
import dev.weir.plan.PublishedViews;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.RelationNode;
import java.util.ArrayList;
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
    List<Finding> findings = new ArrayList<>();
    for (RelationNode view : exposed) {
      EngineKind own =
          stage.find(view.relation()).orElse(null) instanceof LakeView stored
              ? stored.engine()
              : EngineKind.DUCKDB;
      try (Session session = attempt.engine().session(EngineChoice.of(own))) {
        ViewCheck.run(view, session).ifPresent(findings::add);
      }
    }
    return findings;
  }

  private static boolean keepsColumns(Stage stage, RelationName name) {
    return Stream.of(stage, stage.base())
            .map(lake -> lake.find(name).map(relation -> relation.schema().asStruct()))
            .distinct()
            .count()
        == 1;
  }
}
