package dev.weir.base;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered about a run.
 *
 * @param arguments the command line that would repeat the run, without the program's name
 * @param checked false if the run was told to skip its checks
 * @param commit the lake commit that the run appended, if it published anything
 * @param problem what stopped the run as a whole, apart from the problems of its nodes
 */
public record RunRecord(
    String id,
    RunStatus status,
    List<String> arguments,
    String target,
    String user,
    boolean checked,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @Nullable Long commit,
    List<NodeResult> nodes,
    List<Finding> findings,
    @Nullable Problem problem) {
  public RunRecord {
    arguments = List.copyOf(arguments);
    nodes = List.copyOf(nodes);
    findings = List.copyOf(findings);
  }
}
