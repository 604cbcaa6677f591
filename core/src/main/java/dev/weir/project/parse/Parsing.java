package dev.weir.project.parse;

import dev.weir.project.context.Naming;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.NotSupported;

/** What the parsers of the kinds of node share. */
record Parsing(
    ProjectContext project, Configs configs, Docs docs, Naming naming, Warnings warnings) {
  NodeContext context(ResourceType type, Definition node, ParsePhase phase) {
    return new NodeContext(project, type, node, phase);
  }

  /** Checks the final config of an enabled node, and finds its address. */
  Definition settle(ResourceType type, Definition configured) {
    if (!configured.config().isEnabled()) {
      return configured;
    }
    NotSupported.checkConfig(configured.config());
    return naming.place(type, configured);
  }
}
