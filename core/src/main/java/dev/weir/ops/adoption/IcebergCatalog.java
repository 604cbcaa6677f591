package dev.weir.ops.adoption;

import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.StoredRows;
import dev.weir.lake.ForeignCatalog;
import dev.weir.project.manifest.RelationNode;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** An Iceberg catalog, whose namespaces are named as the lake's are. */
record IcebergCatalog(ForeignCatalog catalog, Session session) implements Origin {
  @Override
  public SortedSet<RelationName> names() {
    SortedSet<RelationName> names = new TreeSet<>(catalog.tables().keySet());
    names.addAll(catalog.views());
    return names;
  }

  @Override
  public Optional<RelationName> nameOf(RelationNode node) {
    return Optional.of(node.relation());
  }

  @Override
  public Optional<String> rows(RelationName name) {
    return Optional.ofNullable(catalog.tables().get(name))
        .map(
            table ->
                "select * exclude (%s, %s) from (%s)"
                    .formatted(
                        StoredRows.FILE,
                        StoredRows.POSITION,
                        session.storage().scan(table).query()));
  }

  @Override
  public void close() {}
}
