package dev.weir.ops;

import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.model.LakeWarehouse;
import dev.weir.project.Project;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.select.Selector;
import dev.weir.run.CompiledFiles;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles the selected nodes without running them. */
public final class Compilation {
  private Compilation() {}

  /** One node's SQL, and the file under {@code target/compiled} that now holds it. */
  public record Compiled(String id, String name, String sql, String file) {}

  public static List<Compiled> compile(Workspace workspace, Selector selector) {
    Project project = Project.parse(workspace.settings(), workspace.listener());
    CompiledFiles files = new CompiledFiles(project);
    List<Compiled> compiled = new ArrayList<>();
    try (DuckDbStartup engine = workspace.startEngine();
        Lake lake = Lake.openForReading(workspace.settings().lake());
        Session session = engine.bind(lake.current()).session()) {
      Warehouse warehouse = new LakeWarehouse(lake.current(), session);
      for (Node selected : selector.apply(project.manifest(), workspace.listener())) {
        if (selected instanceof SqlNode node) {
          workspace.cancellation().check();
          String sql = files.compile(node, warehouse).text();
          Path file = workspace.settings().directory().relativize(files.path(node));
          compiled.add(new Compiled(node.id(), node.name(), sql, file.toString()));
        }
      }
    }
    return compiled;
  }
}
