package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.QueryLineage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of a model whose rows come from two queries: that of its first build, and that of the
 * later ones. What the later one reads of the model's own table is put down to where that came
 * from, so the model is not its own source.
 */
record IncrementalLineage(RelationName own, QueryLineage first, QueryLineage later) {
  QueryLineage merged() {
    List<ColumnLineage> columns = new ArrayList<>();
    first.columns().forEach(column -> columns.add(merged(column)));
    later.columns().stream()
        .filter(column -> !column.isOpen() && first.column(column.name()).isEmpty())
        .forEach(column -> columns.add(merged(column)));
    NavigableSet<RelationName> relations = new TreeSet<>(first.relations());
    later.relations().stream().filter(name -> !name.equals(own)).forEach(relations::add);
    return new QueryLineage(
        columns,
        resolved(Stream.concat(first.rows().stream(), later.rows().stream())),
        relations,
        unknown(first.unknown(), later.unknown()));
  }

  private ColumnLineage merged(ColumnLineage column) {
    Optional<ColumnLineage> other = later.column(column.name());
    return new ColumnLineage(
        column.name(),
        resolved(sources(column.name())),
        unknown(column.unknown(), other.map(ColumnLineage::unknown).orElse(null)),
        column.steadiness().and(other.orElse(column).steadiness()));
  }

  private Stream<Edge> sources(String column) {
    return Stream.of(first, later)
        .flatMap(query -> query.column(column).stream())
        .flatMap(found -> found.sources().stream());
  }

  private NavigableSet<Edge> resolved(Stream<Edge> sources) {
    NavigableSet<Edge> resolved = new TreeSet<>();
    Set<Edge> seen = new HashSet<>();
    Deque<Edge> waiting = new ArrayDeque<>(sources.toList());
    while (!waiting.isEmpty()) {
      Edge edge = waiting.pop();
      if (!edge.column().relation().equals(own)) {
        resolved.add(edge);
      } else if (seen.add(edge)) {
        sources(edge.column().name()).forEach(source -> waiting.add(source.then(edge.influence())));
      }
    }
    return resolved;
  }

  private static @Nullable String unknown(@Nullable String first, @Nullable String later) {
    return first != null || later == null ? first : "in an incremental run " + later;
  }
}
