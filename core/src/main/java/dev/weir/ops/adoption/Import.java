package dev.weir.ops.adoption;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.load.Loader;
import dev.weir.model.statement.Statements;
import dev.weir.project.Project;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.select.Selector;
import dev.weir.project.settings.Target;
import dev.weir.run.Task;
import dev.weir.run.Workspace;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies into the lake the tables whose rows no build can make again. */
public final class Import implements Task {
  private final OriginFile file;
  private final Workspace workspace;
  private final Selector selector;
  private final Existing existing;
  private final SortedMap<RelationName, Entry> entries = new TreeMap<>();

  /** What becomes of the import where the lake already has one of the tables. */
  public enum Existing {
    REFUSE,
    OVERWRITE
  }

  /**
   * What was done about one table.
   *
   * @param rows null unless it was adopted
   */
  public record Entry(String table, boolean adopted, @Nullable Long rows, String reason) {}

  public Import(OriginFile file, Workspace workspace, Selector selector, Existing existing) {
    this.file = file;
    this.workspace = workspace;
    this.selector = selector;
    this.existing = existing;
  }

  @Override
  public String name() {
    return "import";
  }

  /** Only the embedded engine reads the origin's file. */
  @Override
  public EngineChoice engine(Project project) {
    return EngineChoice.of(EngineKind.DUCKDB);
  }

  /** Each table of the origin, and each that was looked for in vain, once the task has run. */
  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  @Override
  public void run(Project project, Statements statements) {
    entries.clear();
    try (Origin origin = Origin.open(file, workspace, project, statements.session())) {
      Map<RelationNode, RelationName> chosen = choose(project, origin, statements.stage());
      refuseOverwriting(chosen.keySet(), statements.stage());
      chosen.forEach(
          (node, name) ->
              origin
                  .rows(name)
                  .ifPresentOrElse(
                      query -> adopt(node, name, query, statements),
                      () -> passOver(name, "it is a view that cannot be run here")));
    }
    if (entries.values().stream().noneMatch(Entry::adopted)) {
      throw Problem.of(
              ErrorCode.NODE_NOT_FOUND, "%s has nothing to adopt.", file.path().getFileName())
          .withHint("Tables are matched by schema and name. Was it made with another --target?")
          .toException();
    }
  }

  private Map<RelationNode, RelationName> choose(Project project, Origin origin, Relations lake) {
    origin.names().forEach(name -> passOver(name, "no node of the project has this name"));
    Set<String> selected =
        selector.apply(project.manifest(), project.settings(), workspace.listener()).stream()
            .map(Node::id)
            .collect(Collectors.toSet());
    Map<RelationNode, RelationName> chosen = new LinkedHashMap<>();
    for (RelationNode node : Owners.of(project.manifest().nodes(RelationNode.class))) {
      Optional<RelationName> name = origin.find(node);
      if (name.isPresent()) {
        Optional<String> objection =
            selected.contains(node.id())
                ? objection(node, lake)
                : Optional.of("it is not selected");
        objection.ifPresentOrElse(
            reason -> passOver(name.get(), reason), () -> chosen.put(node, name.get()));
      } else if (selected.contains(node.id())
          && keepsState(node)
          && lake.find(node.relation()).isEmpty()) {
        passOver(node.relation(), "it is not there, so " + node.name() + " starts with no history");
      }
    }
    return chosen;
  }

  private static boolean keepsState(RelationNode node) {
    return node instanceof Model model
        ? model.materialization() == Model.Materialization.INCREMENTAL
            || model.materialization() == Model.Materialization.CUSTOM
        : !(node instanceof Seed);
  }

  private Optional<String> objection(RelationNode node, Relations lake) {
    if (!keepsState(node)) {
      return Optional.of("'weir build' makes it again");
    }
    if (node instanceof Source source && source.load().isPresent()) {
      LoadDefinition load = source.load().get();
      if (lake.find(node.relation()).map(found -> found.provenance().loadState()).isPresent()) {
        return Optional.of(
            "its load has already run, and knows which files the lake's rows came from");
      }
      if (load.mode() == LoadDefinition.Mode.APPEND
          && !Loader.pending(
                  load,
                  node.relation(),
                  lake,
                  workspace.settings().directory(),
                  workspace.settings().options().environment(),
                  List.of())
              .isEmpty()) {
        return Optional.of(
            "its load would append its files a second time; to adopt it, move away those that it holds");
      }
    }
    return Optional.empty();
  }

  private void refuseOverwriting(Set<RelationNode> nodes, Relations lake) {
    List<String> present =
        nodes.stream()
            .map(RelationNode::relation)
            .filter(name -> lake.find(name).isPresent())
            .map(RelationName::toString)
            .toList();
    if (existing == Existing.REFUSE && !present.isEmpty()) {
      entries.clear();
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT, "The lake already has %s.", String.join(", ", present))
          .withHint(
              "Keep the lake's with --exclude, or replace them with --overwrite. --compare shows how they differ.")
          .toException();
    }
  }

  private void adopt(RelationNode node, RelationName name, String query, Statements statements) {
    Stage stage = statements.stage();
    boolean replaces = stage.find(node.relation()).isPresent();
    Layout layout = node instanceof Model model ? Layout.of(model) : Layout.DEFAULT;
    String rows =
        node instanceof Source source && source.load().isPresent()
            ? asLoaded(query, statements.session())
            : query;
    try {
      Writer.apply(statements.session(), stage, node.relation(), new Write.Replace(rows, layout));
    } catch (WeirException failure) {
      entries.clear();
      throw failure
          .problem()
          .withDetails(List.of("This was while adopting " + name + "."))
          .toException(failure);
    }
    Target target = workspace.settings().target();
    stage.setProvenance(
        node.relation(), Provenance.NONE.withTarget(target.name(), target.database()));
    long count = stage.findTable(node.relation()).orElseThrow().rowCount().orElseThrow();
    String reason =
        "as the %s %s%s"
            .formatted(
                node.resourceType().word(),
                node.name(),
                replaces ? ", in place of the lake's" : "");
    entries.put(name, new Entry(name.toString(), true, count, reason));
  }

  /** A load's table says of each row when it came, and from which file. */
  private String asLoaded(String query, Session session) {
    Set<String> columns =
        session.describe(query).stream()
            .map(column -> column.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    StringBuilder added = new StringBuilder();
    if (!columns.contains(LoadMarks.LOADED_AT)) {
      added.append(
          ", timestamptz %s as %s"
              .formatted(
                  Sql.literal(workspace.settings().options().startedAt().toString()),
                  LoadMarks.LOADED_AT));
    }
    if (!columns.contains(LoadMarks.SOURCE_FILE)) {
      added.append(
          ", %s as %s"
              .formatted(Sql.literal(file.path().getFileName().toString()), LoadMarks.SOURCE_FILE));
    }
    return "select *" + added + " from (" + query + ")";
  }

  private void passOver(RelationName name, String reason) {
    entries.put(name, new Entry(name.toString(), false, null, reason));
  }
}
