package dev.weir.ops.versions;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.lake.Relations;
import dev.weir.load.Deliveries;
import dev.weir.project.Project;
import dev.weir.project.manifest.Source;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The decisions that go with a rollback. */
final class Rejections {
  /** The check that they are recorded under, by which a later rollback knows them. */
  private static final String CHECK = "rollback";

  private final Workspace workspace;
  private final String run;

  /** {@code run} is the id that they are recorded under. */
  Rejections(Workspace workspace, String run) {
    this.workspace = workspace;
    this.run = run;
  }

  /** Rejects what the loads took in. Only the project knows which load fills which table. */
  List<Decision> between(Relations before, Relations after, String reason) {
    List<Decision> rejections = new ArrayList<>();
    Project project = Project.parse(workspace.settings(), workspace.listener());
    for (Source source : project.manifest().nodes(Source.class)) {
      if (source.load().isPresent()) {
        for (Finding.Delivery delivery : Deliveries.between(before, after, source.relation())) {
          rejections.add(decide(Decision.Verdict.REJECTED, source.name(), delivery, reason));
        }
      }
    }
    return rejections;
  }

  /**
   * Takes back what undone rollbacks decided. A rejection that outlived the return of its rows
   * would take them out again at the next reload.
   *
   * @param decided every decision, oldest first
   */
  List<Decision> reversing(List<String> undone, List<Decision> decided) {
    record Subject(String node, Finding.Delivery delivery) {}
    Map<Subject, Decision> first = new LinkedHashMap<>();
    Map<Subject, Decision.Verdict> standing = new HashMap<>();
    for (Decision decision : decided) {
      Subject subject = new Subject(decision.node(), decision.delivery());
      standing.put(subject, decision.verdict());
      if (decision.check().equals(CHECK) && undone.contains(decision.run())) {
        first.putIfAbsent(subject, decision);
      }
    }
    first.entrySet().removeIf(entry -> entry.getValue().verdict() != standing.get(entry.getKey()));
    return first.values().stream()
        .map(
            old ->
                decide(
                    old.verdict() == Decision.Verdict.REJECTED
                        ? Decision.Verdict.WITHDRAWN
                        : Decision.Verdict.REJECTED,
                    old.node(),
                    old.delivery(),
                    "run " + old.run() + " was rolled back"))
        .toList();
  }

  private Decision decide(
      Decision.Verdict verdict, String node, Finding.Delivery delivery, String reason) {
    return new Decision(
        verdict,
        node,
        CHECK,
        delivery,
        Map.of(),
        run,
        workspace.user(),
        workspace.clock().instant(),
        reason);
  }
}
