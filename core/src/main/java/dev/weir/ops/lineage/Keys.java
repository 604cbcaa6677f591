package dev.weir.ops.lineage;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.trace.Tracer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where a column that tells rows apart is aggregated away. */
final class Keys {
  private static final Pattern KEY_NAME = Pattern.compile("(?i)(.*_)?(id|key)");

  private final Makings makings;
  private final Set<ColumnName> keys = new HashSet<>();

  /**
   * A key is declared, or a query joins, groups or windows by it, or it is a copy of a key.
   *
   * @param relations each before those that it reads
   */
  Keys(Makings makings, List<RelationName> relations) {
    this.makings = makings;
    for (int index = relations.size() - 1; index >= 0; index--) {
      RelationName name = relations.get(index);
      makings.key(name).forEach(part -> keys.add(new ColumnName(name, Sql.unquoted(part))));
      makings.query(name).ifPresent(query -> note(name, query.lineage()));
    }
  }

  private void note(RelationName name, QueryLineage query) {
    Stream.concat(
            query.rows().stream(),
            query.columns().stream().flatMap(column -> column.sources().stream()))
        .filter(
            edge ->
                List.of(Influence.JOIN, Influence.GROUP, Influence.WINDOW)
                    .contains(edge.influence()))
        .forEach(edge -> keys.add(edge.column()));
    for (ColumnLineage column : query.columns()) {
      if (column.sources().stream().anyMatch(source -> isCopy(source) && isKey(source.column()))) {
        keys.add(new ColumnName(name, column.name()));
      }
    }
  }

  /**
   * The keys of a relation's inputs that it does not keep, and that have more values than it has
   * rows.
   */
  List<TraceReport.Key> aggregatedAway(
      RelationName name, long rows, Tracer tracer, Session session) {
    Set<ColumnName> kept =
        makings.query(name).stream()
            .flatMap(query -> query.lineage().columns().stream())
            .flatMap(column -> column.sources().stream())
            .filter(Keys::isCopy)
            .map(Edge::column)
            .collect(Collectors.toSet());
    boolean aggregates =
        makings.query(name).filter(query -> aggregates(query.lineage())).isPresent();
    List<TraceReport.Key> lost = new ArrayList<>();
    for (RelationName input :
        aggregates && rows > 0 ? makings.reads(name) : List.<RelationName>of()) {
      String traced = tracer.rows(input).orElseThrow();
      for (Column column : session.describe(traced)) {
        ColumnName key = new ColumnName(input, column.name());
        if (isKey(key) && !kept.contains(key)) {
          long values =
              session.number(
                  "select count(distinct %s) from (%s)"
                      .formatted(Sql.identifier(key.name()), traced));
          if (values > rows) {
            lost.add(new TraceReport.Key(input.toString(), key.name(), values));
          }
        }
      }
    }
    return lost;
  }

  /** A count of rows is made from no column at all. */
  private static boolean aggregates(QueryLineage query) {
    return query.rows().stream().anyMatch(edge -> edge.influence() == Influence.GROUP)
        || query.columns().stream()
            .allMatch(
                column ->
                    column.sources().stream()
                        .allMatch(
                            source ->
                                source.influence().isAggregate()
                                    || !source.influence().isDirect()));
  }

  private boolean isKey(ColumnName column) {
    return keys.contains(column) || KEY_NAME.matcher(column.name()).matches();
  }

  private static boolean isCopy(Edge source) {
    return List.of(Influence.COPIED, Influence.CHOSEN, Influence.CAST).contains(source.influence());
  }
}
