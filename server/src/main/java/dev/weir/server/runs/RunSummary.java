package dev.weir.server.runs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weir.base.Finding;
import dev.weir.base.Ledger;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.RecordedFlags;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.server.privacy.Veil;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What lists and charts need of a run. It holds no value of any row, so anybody may see it.
 *
 * @param arguments without the values of {@code --vars} and {@code --args}
 * @param nodes those that were built, held or failed, and the tests that found something
 * @param nodeNames the names of those nodes, which stay when the run is {@link #thinned}
 */
public record RunSummary(
    String id,
    RunStatus status,
    List<String> arguments,
    @Nullable String job,
    String target,
    String user,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @Nullable Long commit,
    Counts counts,
    @JsonIgnore List<Work> nodes,
    @JsonIgnore Set<String> nodeNames,
    List<Mark> findings) {

  /** How many nodes ended in each way. */
  public record Counts(int built, int reused, int held, int failed, int skipped) {}

  /**
   * One node's part.
   *
   * @param rows for a test, its failures
   */
  public record Work(
      String id,
      String name,
      NodeKind kind,
      NodeStatus status,
      long milliseconds,
      @Nullable Long rowsIn,
      @Nullable Long rows,
      @Nullable Ledger ledger) {}

  /** A finding, without what it says. */
  public record Mark(String node, String check, Finding.Severity severity) {}

  /**
   * @param shared gives an equal set that is kept already, since most runs have the same nodes
   */
  static RunSummary of(RunRecord run, UnaryOperator<Set<String>> shared) {
    List<Work> nodes =
        run.nodes().stream().filter(RunSummary::isNotable).map(RunSummary::work).toList();
    return new RunSummary(
        run.id(),
        run.status(),
        Veil.withoutValues(run.arguments()),
        new RecordedFlags(run.arguments()).job().orElse(null),
        run.target(),
        run.user(),
        run.startedAt(),
        run.finishedAt(),
        run.commit(),
        new Counts(
            count(run, NodeStatus.BUILT),
            count(run, NodeStatus.REUSED),
            count(run, NodeStatus.HELD),
            count(run, NodeStatus.FAILED),
            count(run, NodeStatus.SKIPPED)),
        nodes,
        shared.apply(nodes.stream().map(Work::name).collect(Collectors.toUnmodifiableSet())),
        run.findings().stream()
            .map(found -> new Mark(found.node().intern(), found.check().intern(), found.severity()))
            .toList());
  }

  /** With only the nodes that were held or failed. */
  RunSummary thinned() {
    return new RunSummary(
        id,
        status,
        arguments,
        job,
        target,
        user,
        startedAt,
        finishedAt,
        commit,
        counts,
        nodes.stream().filter(node -> !node.status().passed()).toList(),
        nodeNames,
        findings);
  }

  private static int count(RunRecord run, NodeStatus status) {
    return (int) run.nodes().stream().filter(node -> node.status() == status).count();
  }

  private static boolean isNotable(NodeResult node) {
    return switch (node.status()) {
      case HELD, FAILED -> true;
      case BUILT -> !node.isTest() || (node.rows() != null && node.rows() > 0);
      case REUSED, SKIPPED -> false;
    };
  }

  /** Thousands of runs have the same names, which are kept once. */
  private static Work work(NodeResult node) {
    return new Work(
        node.id().intern(),
        node.name().intern(),
        node.kind(),
        node.status(),
        node.milliseconds(),
        node.rowsIn(),
        node.rows(),
        node.ledger());
  }
}
