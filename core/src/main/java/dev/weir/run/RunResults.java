package dev.weir.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Finding;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.settings.ProjectSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code target/run_results.json} in version 6 of dbt's schema. Loads are left out, since
 * the tools that read the file expect no source in it.
 */
final class RunResults {
  private final Project project;
  private final RunRequest request;
  private final CompiledFiles compiled;

  RunResults(Project project, RunRequest request, CompiledFiles compiled) {
    this.project = project;
    this.request = request;
    this.compiled = compiled;
  }

  void write(RunRecord run) {
    ProjectSettings settings = project.settings();
    Artifacts.write(
        settings, settings.targetDirectory().resolve("run_results.json"), document(run));
  }

  private ObjectNode document(RunRecord run) {
    Instant finishedAt = Objects.requireNonNull(run.finishedAt());
    ObjectNode document = Artifacts.document(project.settings(), "run-results/v6", finishedAt);
    Map<String, Finding> findings = new HashMap<>();
    run.findings().forEach(finding -> findings.put(finding.check(), finding));
    ArrayNode results = document.putArray("results");
    for (NodeResult node : run.nodes()) {
      if (isKnownToDbt(node)) {
        describe(node, findings.get(node.name()), results.addObject());
      }
    }
    document.put("elapsed_time", Duration.between(run.startedAt(), finishedAt).toMillis() / 1000.0);
    describeArguments(run, document.putObject("args"));
    return document;
  }

  private boolean isKnownToDbt(NodeResult node) {
    return node.isTest()
        ? project.manifest().find(node.id()).isPresent()
        : node.kind() != NodeKind.LOAD;
  }

  private void describe(NodeResult node, @Nullable Finding finding, ObjectNode result) {
    boolean isTest = node.isTest();
    result.put("status", node.dbtStatus(finding));
    ArrayNode timing = result.putArray("timing");
    if (node.status() != NodeStatus.SKIPPED) {
      timing
          .addObject()
          .put("name", "execute")
          .put("started_at", Artifacts.time(node.startedAt()))
          .put("completed_at", Artifacts.time(node.startedAt().plusMillis(node.milliseconds())));
    }
    result.put("thread_id", "main").put("execution_time", node.milliseconds() / 1000.0);
    ObjectNode response = result.putObject("adapter_response");
    if (node.status() != NodeStatus.SKIPPED && node.problem() == null) {
      response.put("_message", "OK");
      if (!isTest && node.rows() != null) {
        response.put("rows_affected", node.rows());
      }
    }
    Optional<String> sql = compiled.sqlOf(node.id());
    result
        .put("message", message(node, isTest ? finding : null))
        .put("failures", node.dbtFailures(finding))
        .put("unique_id", node.id())
        .put("compiled", node.kind() == NodeKind.SEED ? null : Boolean.valueOf(sql.isPresent()))
        .put("compiled_code", sql.orElse(null))
        .put("relation_name", relationName(node))
        .putNull("batch_results");
  }

  private static @Nullable String message(NodeResult node, @Nullable Finding finding) {
    if (node.problem() != null) {
      return node.problem().text();
    }
    if (finding != null) {
      return finding.message();
    }
    return node.kind() == NodeKind.TEST || node.status() == NodeStatus.SKIPPED
        ? node.message()
        : "OK";
  }

  private @Nullable String relationName(NodeResult node) {
    if (node.kind() != NodeKind.HOOK
        && project.manifest().node(node.id()) instanceof RelationNode built) {
      return Sql.identifier(project.settings().target().database()) + "." + built.relation().sql();
    }
    return null;
  }

  private void describeArguments(RunRecord run, ObjectNode arguments) {
    arguments
        .put("which", project.settings().options().command())
        .put("invocation_command", "weir " + String.join(" ", run.arguments()))
        .put("project_dir", project.settings().directory().toString())
        .put("target", run.target())
        .put("full_refresh", project.settings().options().fullRefresh());
    request
        .selector()
        .indirect()
        .ifPresent(
            mode -> arguments.put("indirect_selection", mode.name().toLowerCase(Locale.ROOT)));
    request.selector().select().forEach(arguments.putArray("select")::add);
    request.selector().exclude().forEach(arguments.putArray("exclude")::add);
  }
}
