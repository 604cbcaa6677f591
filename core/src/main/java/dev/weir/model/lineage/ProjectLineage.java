package dev.weir.model.lineage;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.Relations;
import dev.weir.model.statement.SqlPlaces;
import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.loads.Setting;
import dev.weir.project.manifest.Dimension;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.relation.RelationObject;
import dev.weir.write.Keying;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of a project as its files are now, whether or not it is built. What only the lake has
 * is taken from there.
 */
public final class ProjectLineage {
  private static final List<String> CHANGING_WORDS = List.of("alter", "insert", "merge", "update");

  private final Project project;
  private final Session session;
  private final Relations lake;
  private final Function<Node, Warehouse> warehouses;
  private final StoredLineage stored;
  private final Map<RelationName, RelationNode> nodes = new HashMap<>();
  private final Map<RelationName, TableLineage> analysed = new HashMap<>();
  private final Set<RelationName> begun = new HashSet<>();

  private ProjectLineage(
      Project project, Session session, Relations lake, Function<Node, Warehouse> warehouses) {
    this.project = project;
    this.session = session;
    this.lake = lake;
    this.warehouses = warehouses;
    this.stored = new StoredLineage(session, lake);
    for (RelationNode node : project.manifest().nodes(RelationNode.class)) {
      // A source may be declared over a table that the project itself builds.
      nodes.merge(node.relation(), node, (first, other) -> first instanceof Source ? other : first);
    }
  }

  /** The warehouses answer what each node's template asks of the lake. */
  public static Lineage of(
      Project project, Session session, Relations lake, Function<Node, Warehouse> warehouses) {
    ProjectLineage lineage = new ProjectLineage(project, session, lake, warehouses);
    SortedSet<RelationName> names = new TreeSet<>(lineage.nodes.keySet());
    names.addAll(lake.names());
    return new Lineage(names, lineage::table);
  }

  /** Parents are analysed first, from a stack, since a chain of models may be thousands long. */
  private TableLineage table(RelationName name) {
    Deque<RelationName> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      RelationName next = waiting.peek();
      if (begun.add(next)) {
        parents(nodes.get(next)).filter(parent -> !begun.contains(parent)).forEach(waiting::push);
      } else {
        waiting.pop();
        if (!analysed.containsKey(next)) {
          analysed.put(next, analyse(next));
        }
      }
    }
    return Objects.requireNonNull(analysed.get(name));
  }

  private Stream<RelationName> parents(@Nullable RelationNode node) {
    return parentNodes(node).map(RelationNode::relation);
  }

  private Stream<RelationNode> parentNodes(@Nullable RelationNode node) {
    return Stream.ofNullable(node)
        .flatMap(child -> child.parents().stream())
        .map(project.manifest()::node)
        .filter(RelationNode.class::isInstance)
        .map(RelationNode.class::cast);
  }

  private TableLineage analyse(RelationName name) {
    RelationNode node = nodes.get(name);
    if (node instanceof SqlNode built) {
      QueryLineage query = completed(query(node, built), node);
      return new TableLineage(node.relation(), kind(node), query);
    }
    return node == null || lake.find(name).isPresent()
        ? stored.of(name)
        : TableLineage.ofSource(node.relation(), DeclaredColumns.of(node, session));
  }

  private static TableLineage.Kind kind(RelationNode node) {
    return switch (node instanceof Model model
        ? model.materialization()
        : Model.Materialization.TABLE) {
      case VIEW -> TableLineage.Kind.VIEW;
      case EPHEMERAL -> TableLineage.Kind.EPHEMERAL;
      default -> TableLineage.Kind.TABLE;
    };
  }

  private QueryLineage query(RelationNode node, SqlNode code) {
    if (node instanceof Model model && model.isPython()) {
      return QueryLineage.unknown("it is written in Python");
    }
    QueryLineage query = query(node, code, TemplateLake.Build.FIRST, this::columns);
    if (node instanceof Model model && model.incremental().isPresent()) {
      List<Column> own = typed(node.relation(), query);
      QueryLineage later =
          query(
              node,
              code,
              TemplateLake.Build.LATER,
              name -> name.equals(node.relation()) ? Optional.of(own) : columns(name));
      query = new IncrementalLineage(node.relation(), query, later).merged();
    }
    return node.config().hooks(Hook.When.POST).stream()
            .flatMap(hook -> Tokens.of(hook.sql()).stream())
            .anyMatch(token -> CHANGING_WORDS.stream().anyMatch(token::is))
        ? query.inDoubt("a hook may change its rows")
        : query;
  }

  private QueryLineage query(
      RelationNode node,
      SqlNode code,
      TemplateLake.Build build,
      Function<RelationName, Optional<List<Column>>> columns) {
    EngineKind engine = project.engineOf(node).kind();
    TemplateLake seen =
        new TemplateLake(
            warehouses.apply(node),
            node.relation(),
            build,
            query -> columnNames(query, QueryInputs.of(columns).writtenFor(engine)));
    CompiledSql compiled;
    try {
      compiled = project.compiler().compile(code, seen);
    } catch (WeirException failure) {
      if (failure.problem().code() == ErrorCode.CANCELLED) {
        throw failure;
      }
      return unknown("it does not compile", failure.problem());
    }
    Map<String, RelationName> inlined = new HashMap<>();
    parentNodes(node)
        .filter(parent -> kind(parent) == TableLineage.Kind.EPHEMERAL)
        .map(RelationNode::relation)
        .forEach(
            name ->
                inlined.put(
                    RelationObject.CTE_PREFIX + name.name().toLowerCase(Locale.ROOT), name));
    String sql = compiled.text();
    QueryLineage query =
        session.lineage(
            node instanceof Snapshot snapshot ? AddedColumns.ofSnapshot(sql, snapshot) : sql,
            new QueryInputs(null, null, columns, inlined, engine));
    Optional<SqlException> error =
        query.unknown() != null && engine == EngineKind.DUCKDB
            ? session.syntaxError(sql)
            : Optional.empty();
    if (error.isPresent()) {
      QueryLineage unparsed = unknown("it does not parse", SqlPlaces.locate(error.get(), compiled));
      return new QueryLineage(
          unparsed.columns(), unparsed.rows(), query.relations(), unparsed.unknown());
    }
    return seen.wasLacking()
        ? query.inDoubt("its template asks about a table that is not built yet")
        : query;
  }

  private static QueryLineage unknown(String reason, Problem problem) {
    return QueryLineage.unknown(
        reason + " (" + problem.text().lines().findFirst().orElse("") + ")");
  }

  /**
   * Adds what the query does not tell: the parents that it does not read, and the lake's columns.
   */
  private QueryLineage completed(QueryLineage given, RelationNode node) {
    QueryLineage query =
        node instanceof Model model && model.dimension().isPresent()
            ? AddedColumns.ofVersions(given, keying(model.dimension().get()))
            : given;
    List<ColumnLineage> columns = new ArrayList<>(query.columns());
    Optional<List<Column>> built =
        columns.stream().anyMatch(ColumnLineage::isOpen)
            ? stored.columns(node.relation())
            : Optional.empty();
    if (built.isPresent()) {
      columns.removeIf(ColumnLineage::isOpen);
      for (Column column : built.get()) {
        if (columns.stream().noneMatch(listed -> listed.name().equalsIgnoreCase(column.name()))) {
          columns.add(query.column(column.name()).orElseThrow());
        }
      }
    }
    SortedSet<RelationName> reads = new TreeSet<>(query.relations());
    reads.addAll(parents(node).toList());
    return new QueryLineage(columns, query.rows(), reads, query.unknown());
  }

  private static Keying keying(Dimension dimension) {
    return new Keying(
        dimension.key().stream().map(Setting::name).toList(),
        dimension.orderBy().map(Setting::name).orElse(null),
        dimension.scd(),
        dimension.track().stream().map(Setting::name).toList());
  }

  private Optional<List<String>> columnNames(String query, QueryInputs inputs) {
    List<ColumnLineage> columns = session.lineage(query, inputs).columns();
    return columns.stream().anyMatch(ColumnLineage::isOpen)
        ? Optional.empty()
        : Optional.of(columns.stream().map(ColumnLineage::name).toList());
  }

  private Optional<List<Column>> columns(RelationName name) {
    if (!nodes.containsKey(name)) {
      return stored.columns(name);
    }
    // A model may read itself, or one that it is read by, under a name that is written out.
    if (begun.contains(name) && !analysed.containsKey(name)) {
      return stored.columns(name).or(() -> Optional.of(List.of(DeclaredColumns.OTHERS)));
    }
    return Optional.of(typed(name, table(name).query()));
  }

  /** The columns of a relation's query, with the types that the lake has for them. */
  private List<Column> typed(RelationName name, QueryLineage query) {
    Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    stored
        .columns(name)
        .orElse(List.of())
        .forEach(column -> types.put(column.name(), column.type()));
    return query.columns().stream()
        .map(column -> new Column(column.name(), types.getOrDefault(column.name(), "")))
        .toList();
  }
}
