package dev.weir.run;

import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.files.TargetFiles;
import dev.weir.project.manifest.SqlNode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles nodes and leaves their SQL under {@code target/compiled}, where dbt puts it. */
public final class CompiledFiles {
  private final Project project;
  private final Map<String, String> sqlById = new ConcurrentHashMap<>();

  public CompiledFiles(Project project) {
    this.project = project;
  }

  /** Thread-safe. */
  public CompiledSql compile(SqlNode node, Warehouse warehouse) {
    return keep(node, project.compiler().compile(node, warehouse));
  }

  /** Takes SQL that was compiled elsewhere as a node's. */
  CompiledSql keep(SqlNode node, CompiledSql compiled) {
    sqlById.put(node.id(), compiled.text());
    TargetFiles.write(path(node), compiled.text());
    return compiled;
  }

  /** The SQL of the nodes that have been compiled, by id. */
  Map<String, String> all() {
    return Collections.unmodifiableMap(sqlById);
  }

  /** The SQL of a node, if it has been compiled. */
  Optional<String> sqlOf(String id) {
    return Optional.ofNullable(sqlById.get(id));
  }

  /** The file that holds a node's compiled SQL. */
  public Path path(SqlNode node) {
    return project
        .settings()
        .targetDirectory()
        .resolve("compiled")
        .resolve(node.definition().packageName())
        .resolve(node.definition().origin().outputFile());
  }
}
