package dev.weir.ops.lineage;

import dev.weir.base.PiiTag;
import dev.weir.base.RelationName;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.model.lineage.Lineage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The pii tags that reach each column, along the ways by which values are carried. */
final class Tags {
  private final Lineage lineage;
  private final Function<RelationName, List<PiiTag>> tagsOf;
  private final Map<RelationName, List<PiiTag>> own = new HashMap<>();
  private final Map<ColumnName, List<LineageReport.Tag>> reaching = new HashMap<>();

  Tags(Lineage lineage, Function<RelationName, List<PiiTag>> tagsOf) {
    this.lineage = lineage;
    this.tagsOf = tagsOf;
  }

  /** The nearest first. Sources are settled from a stack, since a chain may be thousands long. */
  List<LineageReport.Tag> of(ColumnName column) {
    Deque<ColumnName> waiting = new ArrayDeque<>();
    Set<ColumnName> opened = new HashSet<>();
    waiting.push(column);
    while (!waiting.isEmpty()) {
      ColumnName next = waiting.peek();
      if (reaching.containsKey(next)) {
        waiting.pop();
      } else if (opened.add(next)) {
        sources(next).filter(source -> !opened.contains(source)).forEach(waiting::push);
      } else {
        reaching.put(next, gather(next));
      }
    }
    return Objects.requireNonNull(reaching.get(column));
  }

  private List<LineageReport.Tag> gather(ColumnName column) {
    Stream<LineageReport.Tag> set =
        own.computeIfAbsent(column.relation(), tagsOf).stream()
            .filter(tag -> tag.column().equalsIgnoreCase(column.name()))
            .limit(1)
            .map(
                tag ->
                    new LineageReport.Tag(
                        column.relation().toString(), column.name(), tag.subject(), tag.mask()));
    return Stream.concat(
            set,
            sources(column).flatMap(source -> reaching.getOrDefault(source, List.of()).stream()))
        .distinct()
        .toList();
  }

  private Stream<ColumnName> sources(ColumnName column) {
    return lineage.find(column).stream()
        .flatMap(found -> found.sources().stream())
        .filter(source -> source.influence().carriesValue())
        .map(Edge::column);
  }
}
