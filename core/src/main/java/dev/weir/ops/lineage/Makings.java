package dev.weir.ops.lineage;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.lineage.Steadiness;
import dev.weir.engine.trace.Tracer;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.model.lineage.StoredLineage;
import dev.weir.model.lineage.StoredQuery;
import dev.weir.model.lineage.TemplateLake;
import dev.weir.ops.Inspection;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Snapshot;
import dev.weir.write.Keying;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Tells how each relation of the lake was made, and by which key. */
final class Makings {
  private final Inspection inspection;
  private final Relations lake;
  private final TableNames names;
  private final StoredLineage stored;
  private final Map<RelationName, Optional<StoredQuery>> queries = new HashMap<>();
  private final Map<RelationName, Optional<StoredQuery>> lastQueries = new HashMap<>();

  Makings(Inspection inspection, TableNames names) {
    this.inspection = inspection;
    this.lake = inspection.stage().base();
    this.names = names;
    this.stored = new StoredLineage(inspection.session(), lake);
  }

  /** A query that gives all of a relation's rows. Empty if no query has built it. */
  Optional<StoredQuery> query(RelationName name) {
    return queries.computeIfAbsent(
        name, unused -> last(name).map(last -> incremental(name).map(this::whole).orElse(last)));
  }

  private Optional<StoredQuery> last(RelationName name) {
    return lastQueries.computeIfAbsent(name, unused -> lake.find(name).flatMap(stored::query));
  }

  /** Whether a table's last run had other SQL than its {@link #query}. */
  boolean ranOtherSql(RelationName name) {
    return !last(name).map(StoredQuery::sql).equals(query(name).map(StoredQuery::sql));
  }

  /** The columns that a table's last run made from other columns than its {@link #query} does. */
  List<String> madeOtherwise(RelationName name) {
    if (!ranOtherSql(name)) {
      return List.of();
    }
    QueryLineage whole = query(name).orElseThrow().lineage();
    return last(name).orElseThrow().lineage().columns().stream()
        .filter(
            column ->
                whole
                    .column(column.name())
                    .filter(other -> !sources(other).equals(sources(column)))
                    .isPresent())
        .map(column -> "'" + column.name() + "'")
        .toList();
  }

  private static Set<ColumnName> sources(ColumnLineage column) {
    return Edge.byColumn(column.sources()).keySet();
  }

  boolean hasHook(RelationName name) {
    return names
        .node(name)
        .filter(node -> !node.config().hooks(Hook.When.POST).isEmpty())
        .isPresent();
  }

  /** What is stored with an incremental model gave only the rows of its last run. */
  private StoredQuery whole(Model model) {
    Warehouse first =
        new TemplateLake(
            inspection.warehouse(),
            model.relation(),
            TemplateLake.Build.FIRST,
            query -> Optional.empty());
    return stored.analysed(
        inspection.project().compiler().compile(model, first).text(), null, null);
  }

  private Optional<Model> incremental(RelationName name) {
    return names
        .node(name)
        .filter(node -> node instanceof Model model && model.incremental().isPresent())
        .map(Model.class::cast);
  }

  /** A relation and all that it is made from, each before those that it reads. */
  List<RelationName> upstream(RelationName start) {
    Set<RelationName> opened = new HashSet<>();
    Set<RelationName> done = new LinkedHashSet<>();
    Deque<RelationName> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      RelationName next = waiting.peek();
      if (opened.add(next)) {
        reads(next).stream().filter(input -> !opened.contains(input)).forEach(waiting::push);
      } else {
        done.add(waiting.pop());
      }
    }
    List<RelationName> order = new ArrayList<>(done);
    Collections.reverse(order);
    return order;
  }

  SortedSet<RelationName> reads(RelationName name) {
    return query(name)
        .map(query -> query.lineage().relations())
        .orElse(Collections.emptySortedSet());
  }

  Tracer.Making making(RelationName name, StoredQuery query) {
    if (query.inputs().engine() != EngineKind.DUCKDB) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Rows cannot be traced through %s, which Spark has built.",
              name)
          .withHint("`weir lineage` shows where its columns come from.")
          .toException();
    }
    Set<String> varying = new TreeSet<>();
    for (ColumnLineage column : query.lineage().columns()) {
      if (varies(column)) {
        varying.add(column.name());
      }
    }
    boolean older =
        keepsOldRows(name) || !changedInputs(name).isEmpty() || reads(name).contains(name);
    return new Tracer.Making(
        query.sql(),
        query.inputs(),
        reads(name),
        varying,
        key(name),
        older ? Tracer.Age.MAYBE_OLDER : Tracer.Age.CURRENT);
  }

  /** A view is computed anew for each reader. */
  private boolean varies(ColumnLineage column) {
    Set<ColumnName> seen = new HashSet<>();
    Deque<ColumnLineage> waiting = new ArrayDeque<>(List.of(column));
    while (!waiting.isEmpty() && waiting.element().steadiness() == Steadiness.STEADY) {
      for (Edge source : waiting.pop().sources()) {
        RelationName input = source.column().relation();
        if (lake.findTable(input).isEmpty() && seen.add(source.column())) {
          query(input)
              .flatMap(view -> view.lineage().column(source.column().name()))
              .ifPresent(waiting::add);
        }
      }
    }
    return !waiting.isEmpty();
  }

  /** Whether a table has rows from earlier runs by design. */
  boolean keepsOldRows(RelationName name) {
    return incremental(name).isPresent()
        || names.node(name).filter(Snapshot.class::isInstance).isPresent()
        || Keying.of(lake, name).isPresent();
  }

  /** The inputs that are not as they were when a table was built. */
  List<RelationName> changedInputs(RelationName name) {
    return lake.findTable(name).stream()
        .flatMap(table -> table.provenance().inputs().entrySet().stream())
        .filter(input -> !input.getKey().equals(name))
        .filter(
            input ->
                !lake.find(input.getKey())
                    .map(Relation::dataVersion)
                    .equals(Optional.of(input.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The expressions that tell a relation's rows apart: its declared key, or what it groups by. */
  List<String> key(RelationName name) {
    Optional<List<String>> declared =
        Keying.of(lake, name)
            .map(keying -> keying.key().stream().map(Sql::identifier).toList())
            .or(() -> incremental(name).flatMap(Model::incremental).map(Incremental::uniqueKey))
            .or(
                () ->
                    names
                        .node(name)
                        .map(
                            node ->
                                node instanceof Snapshot snapshot ? snapshot.uniqueKey() : null))
            .filter(parts -> !parts.isEmpty());
    return declared.orElseGet(
        () -> query(name).map(query -> groups(query.lineage())).orElse(List.of()));
  }

  private static List<String> groups(QueryLineage query) {
    return query.columns().stream()
        .filter(column -> !column.isOpen() && !column.sources().isEmpty())
        .filter(
            column ->
                column.sources().stream()
                    .allMatch(
                        source ->
                            !source.influence().isAggregate()
                                && query
                                    .rows()
                                    .contains(new Edge(source.column(), Influence.GROUP))))
        .map(column -> Sql.identifier(column.name()))
        .toList();
  }
}
