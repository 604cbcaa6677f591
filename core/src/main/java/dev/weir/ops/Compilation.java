package dev.weir.ops;

import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.select.Selector;
import dev.weir.run.Artifacts;
import dev.weir.run.CompiledFiles;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Compiles the selected nodes without running them. */
public final class Compilation {
  private Compilation() {}

  /** One node's SQL, and the file under {@code target/compiled} that now holds it. */
  public record Compiled(String id, String name, String sql, String file) {}

  public static List<Compiled> compile(Workspace workspace, Selector selector) {
    try (Inspection inspection = new Inspection(workspace, selector)) {
      return compile(inspection, inspection.selected(SqlNode.class));
    }
  }

  /** Compiles the nodes, and writes manifest.json with their SQL in it. */
  static List<Compiled> compile(Inspection inspection, List<SqlNode> nodes) {
    Workspace workspace = inspection.workspace();
    CompiledFiles files = new CompiledFiles(inspection.project());
    List<Compiled> compiled = new ArrayList<>();
    for (SqlNode node : nodes) {
      workspace.cancellation().check();
      // A run's hook speaks of results that only a run has.
      if (!(node instanceof Operation)) {
        String sql = files.compile(node, inspection.warehouse(node)).text();
        Path file = workspace.settings().directory().relativize(files.path(node));
        compiled.add(new Compiled(node.id(), node.name(), sql, file.toString()));
      }
    }
    Artifacts.writeManifest(
        inspection.project(),
        compiled.stream().collect(Collectors.toMap(Compiled::id, Compiled::sql)));
    return compiled;
  }

  public static String inline(Workspace workspace, String template) {
    try (Inspection inspection = new Inspection(workspace)) {
      return inspection
          .project()
          .compiler()
          .inline(template, inspection.warehouse(workspace.settings().target().engine()))
          .text();
    }
  }
}
