package dev.weir.run;

import dev.weir.lake.Lake;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import java.util.Optional;

/**
 * What stays the same throughout one run.
 *
 * @param task what the run does before its plan
 */
record RunContext(
    Workspace workspace,
    RunRequest request,
    Project project,
    Lake lake,
    CompiledFiles compiled,
    Optional<Task> task,
    Journal journal,
    Witness witness) {}
