package dev.weir.ops.adoption;

import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.lake.ForeignCatalog;
import dev.weir.project.Project;
import dev.weir.project.manifest.RelationNode;
import dev.weir.run.Workspace;
import java.util.Optional;
import java.util.SortedSet;

/** The tables of another program, readable in one session. They are never changed. */
sealed interface Origin extends AutoCloseable permits DuckDbFile, IcebergCatalog {
  /** Its tables and views. */
  SortedSet<RelationName> names();

  /** The name that a node's relation would have here, if it could be here at all. */
  Optional<RelationName> nameOf(RelationNode node);

  /** A query of the rows of one of {@link #names}. Empty for a view that cannot be run. */
  Optional<String> rows(RelationName name);

  @Override
  void close();

  default Optional<RelationName> find(RelationNode node) {
    return nameOf(node).filter(name -> names().contains(name));
  }

  static Origin open(OriginFile file, Workspace workspace, Project project, Session session) {
    return switch (file.format()) {
      case DUCKDB -> new DuckDbFile(file.path(), workspace, project, session);
      case SQLITE -> new IcebergCatalog(ForeignCatalog.read(file.path()), session);
    };
  }
}
