package dev.weir.model.lineage;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What can be told of the columns of a source or a seed that is not in the lake yet. */
final class DeclaredColumns {
  static final Column OTHERS = new Column(ColumnLineage.ANY, "");

  private DeclaredColumns() {}

  static List<Column> of(RelationNode node, Session session) {
    return (node instanceof Seed seed ? header(seed, session) : Optional.<List<Column>>empty())
        .orElseGet(() -> named(node));
  }

  /** Empty if the file cannot be read, which loading it will explain. */
  private static Optional<List<Column>> header(Seed seed, Session session) {
    String delimiter =
        seed.delimiter().equals(",") ? "" : ", delim = " + Sql.literal(seed.delimiter());
    try {
      return Optional.of(
          session.describe(
              "from read_csv(%s, header = true, all_varchar = true, sample_size = 1%s)"
                  .formatted(Sql.literal(seed.file().toString()), delimiter)));
    } catch (SqlException unreadable) {
      return Optional.empty();
    }
  }

  private static List<Column> named(RelationNode node) {
    List<String> names = new ArrayList<>();
    node.definition().columns().forEach(column -> names.add(column.name()));
    if (node instanceof Source source && source.load().isPresent()) {
      source.load().get().key().forEach(part -> names.add(part.name()));
      source.load().get().columns().forEach(column -> names.add(column.key()));
    }
    node.pii().tags().forEach(tag -> names.add(tag.column()));
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return Stream.concat(
            names.stream().filter(seen::add).map(name -> new Column(name, "")), Stream.of(OTHERS))
        .toList();
  }
}
