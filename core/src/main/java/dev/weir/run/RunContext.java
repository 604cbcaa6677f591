package dev.weir.run;

import dev.weir.lake.Lake;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;

/** What stays the same throughout one run. */
record RunContext(
    Workspace workspace, RunRequest request, Project project, Lake lake, CompiledFiles compiled) {}
