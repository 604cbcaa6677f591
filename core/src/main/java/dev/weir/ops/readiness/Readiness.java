package dev.weir.ops.readiness;

import dev.weir.base.Alert;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.ops.Inspection;
import dev.weir.project.Project;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks at the project's own nodes, and not at those of its packages. It changes nothing. */
public final class Readiness {
  private static final Set<String> GOLD = Set.of("gold", "marts");

  private final Inspection inspection;
  private final Manifest manifest;
  private final List<Gap> gaps = new ArrayList<>();

  private Readiness(Inspection inspection) {
    this.inspection = inspection;
    this.manifest = inspection.project().manifest();
  }

  /** By kind, and then by place. */
  public static List<Gap> gaps(Workspace workspace) {
    try (Inspection inspection = new Inspection(workspace)) {
      Readiness readiness = new Readiness(inspection);
      readiness.gaps.addAll(LiteralSecrets.find(workspace.settings()));
      readiness.own(Model.class).forEach(readiness::check);
      readiness
          .own(Source.class)
          .filter(source -> !source.freshness().hasLimit())
          .forEach(source -> readiness.add(Gap.Kind.SOURCE_WITHOUT_FRESHNESS, source));
      readiness.checkJobs(workspace.settings());
      return readiness.gaps.stream()
          .sorted(
              Comparator.comparing(Gap::kind)
                  .thenComparing(gap -> gap.location().file())
                  .thenComparing(gap -> gap.location().line()))
          .toList();
    }
  }

  private <T extends Node> Stream<T> own(Class<T> type) {
    return manifest.nodes(type).stream()
        .filter(node -> node.definition().packageName().equals(manifest.projectName()));
  }

  private void check(Model model) {
    if (model.isEphemeral()) {
      return;
    }
    boolean promised =
        model.contract().enforced() || manifest.inventory().contracts().containsKey(model.id());
    if (!isTested(model)) {
      add(Gap.Kind.MODEL_WITHOUT_TESTS, model);
    }
    if (isGold(model) && !promised) {
      add(Gap.Kind.GOLD_WITHOUT_CONTRACT, model);
    }
    if (isGold(model) && model.definition().description().isBlank()) {
      add(Gap.Kind.GOLD_WITHOUT_DOCS, model);
    }
    if (model.dimension().isEmpty()
        && model.incremental().filter(Readiness::onlyAdds).isPresent()) {
      add(Gap.Kind.INCREMENTAL_WITHOUT_KEY, model);
    }
    if (promised && !model.isPython() && passesEveryColumnOn(model)) {
      add(Gap.Kind.STAR_UNDER_CONTRACT, model);
    }
  }

  /** Another model's test of its references says nothing of this one. */
  private boolean isTested(Model model) {
    return !model.rules().isEmpty()
        || manifest.children(model.id()).stream()
            .map(manifest::node)
            .anyMatch(
                child ->
                    child instanceof UnitTest
                        || (child instanceof DataTest test
                            && test.attachedTo().map(model.id()::equals).orElse(true)));
  }

  private static boolean isGold(Model model) {
    List<String> path = model.definition().fqn();
    return model.name().startsWith("gld_")
        || Stream.concat(path.subList(1, path.size() - 1).stream(), model.config().tags().stream())
            .anyMatch(GOLD::contains);
  }

  private static boolean onlyAdds(Incremental settings) {
    return switch (settings.strategy()) {
      case APPEND -> true;
      case MERGE, DELETE_INSERT -> settings.uniqueKey().isEmpty();
      case INSERT_OVERWRITE, MICROBATCH, CUSTOM -> false;
    };
  }

  /**
   * Each input is said to have any columns. They reach the result only through stars all the way,
   * so the customary {@code select * from final} over a list of columns does not count.
   */
  private boolean passesEveryColumnOn(Model model) {
    try {
      Project project = inspection.project();
      String sql = project.compiler().compile(model, inspection.warehouse()).text();
      QueryInputs open =
          QueryInputs.of(name -> Optional.of(List.of(new Column(ColumnLineage.ANY, ""))));
      return inspection
          .session()
          .lineage(sql, open.writtenFor(project.engineOf(model).kind()))
          .columns()
          .stream()
          .anyMatch(column -> column.isOpen() && !column.sources().isEmpty());
    } catch (WeirException needsTablesThatAreNotBuilt) {
      return false;
    }
  }

  private void checkJobs(ProjectSettings settings) {
    Set<Alert.Kind> heard = EnumSet.noneOf(Alert.Kind.class);
    settings.alerts().channels().forEach(channel -> heard.addAll(channel.events()));
    if (!heard.containsAll(Set.of(Alert.Kind.HELD, Alert.Kind.FAILED))) {
      JobFile.read(settings)
          .forEach(
              job -> gaps.add(new Gap(Gap.Kind.JOB_WITHOUT_ALERTS, job.name(), job.location())));
    }
  }

  private void add(Gap.Kind kind, Node node) {
    gaps.add(new Gap(kind, node.name(), node.location()));
  }
}
