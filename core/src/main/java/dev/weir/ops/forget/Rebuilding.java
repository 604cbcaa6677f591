package dev.weir.ops.forget;

import dev.weir.lake.erasure.Erasure;
import dev.weir.load.privacy.NodeTags;
import dev.weir.project.Project;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.run.Workspace;
import java.util.List;

/** Chooses the models that a build from the erased inputs would take out of doubt. */
public final class Rebuilding {
  /** Only the doubts that a rebuild would end have these words. One that a tag keeps has not. */
  static final String WAY_ON = "Forget again with --rebuild, which drops it and builds it anew.";

  private Rebuilding() {}

  /** A selector for each. */
  public static List<String> selectors(Workspace workspace, List<Erasure> erasures) {
    Doubts doubts = Doubts.of(erasures);
    return Project.parse(workspace.settings(), event -> {}).manifest().nodes(Model.class).stream()
        .filter(model -> doubts.say(model.relation(), WAY_ON))
        .map(model -> "fqn:" + String.join(".", model.definition().fqn()))
        .toList();
  }

  /** Stored versions cannot be computed again, and a model may say so of its rows too. */
  static boolean canStartOver(RelationNode node) {
    return NodeTags.obeysFullRefresh(node) && node.config().fullRefresh().orElse(true);
  }
}
