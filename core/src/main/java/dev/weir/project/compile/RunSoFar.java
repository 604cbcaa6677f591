package dev.weir.project.compile;

import dev.weir.base.NodeResult;
import java.util.List;

/**
 * What the hooks of {@code on-run-start} and {@code on-run-end} know of their run.
 *
 * @param results of the nodes that have ended; a hook sees them as {@code results}, and their
 *     schemas as {@code schemas}
 */
public record RunSoFar(List<NodeResult> results) {
  public static final RunSoFar START = new RunSoFar(List.of());
}
