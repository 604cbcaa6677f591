package dev.weir.ops.upkeep;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.lake.refs.Standpoint;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Command;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import dev.weir.run.Runner;
import dev.weir.run.Task;
import dev.weir.run.Workspace;
import dev.weir.write.Retention;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The part of {@code weir maintain} that changes what readers see: rows past their {@code retain},
 * and pruning. It is a run, so it is checked, recorded, and can be rolled back.
 */
public final class RowUpkeep implements Task {
  private final Workspace workspace;
  private final Project project;
  private final Map<RelationName, Retained> retained = new TreeMap<>();
  private final List<RelationNode> due = new ArrayList<>();
  private final Set<String> children = new HashSet<>();
  private final Pruning pruning;
  private List<Pruning.Entry> dropping = List.of();

  /**
   * What {@code retain} takes from one table.
   *
   * @param undated the rows that have no time, and so never go
   */
  public record Retained(
      @JsonSerialize(using = ToStringSerializer.class) RelationName table,
      String age,
      long expired,
      long undated) {}

  /** Looks at the project and the lake, and changes nothing. */
  public RowUpkeep(Workspace workspace) {
    this.workspace = workspace;
    this.project = Project.parse(workspace.settings(), workspace.listener());
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      this.pruning = new Pruning(project, lake);
      survey(lake.current());
    }
  }

  public List<Retained> retained() {
    return List.copyOf(retained.values());
  }

  public Pruning pruning() {
    return pruning;
  }

  /**
   * Deletes the expired rows, and rebuilds the tables below them in the same commit.
   *
   * @param arguments the command line, for the run's record
   * @return empty if there is nothing to do
   */
  public Optional<RunRecord> retain(List<String> arguments) {
    if (due.isEmpty() && dropping.isEmpty()) {
      return Optional.empty();
    }
    Set<String> others =
        project.manifest().nodes().stream()
            .map(Node::id)
            .filter(id -> !children.contains(id))
            .collect(Collectors.toSet());
    RunRequest request =
        new RunRequest(
            children.isEmpty() ? Command.OPERATION : Command.RUN,
            new Selector(List.of("fqn:*"), List.of(), IndirectSelection.EMPTY),
            Set.of(ResourceType.MODEL),
            null,
            Set.of(),
            arguments,
            others);
    return Optional.of(Runner.perform(workspace, request, this));
  }

  /** The same, and drops what {@link #pruning} lists. */
  public Optional<RunRecord> retainAndPrune(List<String> arguments) {
    dropping = pruning.entries();
    Optional<RunRecord> run = retain(arguments);
    // What this project gives up, the last one that builds it may prune.
    List<RelationName> shared =
        pruning.abandoned().stream()
            .filter(name -> dropping.stream().noneMatch(entry -> entry.table().equals(name)))
            .toList();
    if (!shared.isEmpty() && project.settings().lake().standpoint().equals(Standpoint.MAIN)) {
      try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
        lake.upkeep().owners().release(Runner.owner(project), shared);
      }
    }
    return run;
  }

  @Override
  public String name() {
    return "maintain";
  }

  @Override
  public void run(Project parsed, Statements statements) {
    Stage stage = statements.stage();
    for (RelationNode node : due) {
      Retention retention = retention(node, statements.session());
      long expired = retention.apply(stage, Duration.ZERO);
      retained.put(node.relation(), entry(retention, expired, retention.undated(stage)));
    }
    for (Pruning.Entry entry : dropping) {
      stage.drop(entry.table());
      entry.companions().forEach(stage::drop);
    }
  }

  private void survey(Relations lake) {
    Manifest manifest = project.manifest();
    List<RelationNode> limited =
        manifest.nodes(RelationNode.class).stream()
            .filter(node -> node.retain().isPresent())
            .toList();
    if (limited.isEmpty()) {
      return;
    }
    List<String> shrinking = new ArrayList<>();
    try (DuckDbStartup engine = workspace.startEngine();
        Session session = engine.bind(lake).session(workspace.settings().target().engine())) {
      for (RelationNode node : limited) {
        Retention retention = retention(node, session);
        Retention.Survey found = retention.survey(lake);
        retained.put(node.relation(), entry(retention, found.expired(), found.undated()));
        if (found.hasWork()) {
          due.add(node);
        }
        if (found.expired() > 0) {
          shrinking.add(node.id());
        }
      }
    }
    // An incremental model keeps its rows, and running it might add the same ones again.
    for (String id : manifest.descendants(shrinking, Integer.MAX_VALUE)) {
      if (manifest.node(id) instanceof Model model
          && model.materialization() == Model.Materialization.TABLE
          && lake.findTable(model.relation()).isPresent()) {
        children.add(id);
      }
    }
  }

  private Retention retention(RelationNode node, Session session) {
    return new Retention(
        session, node.relation(), node.retain().orElseThrow(), workspace.clock().instant());
  }

  private static Retained entry(Retention retention, long expired, long undated) {
    return new Retained(retention.name(), retention.retain().age().toString(), expired, undated);
  }
}
