package dev.weir.project.parse;

import dev.weir.project.context.Naming;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;

/** What the parsers of the kinds of node share. */
record Parsing(
    ProjectContext project, Configs configs, Docs docs, Naming naming, Warnings warnings) {
  NodeContext context(ResourceType type, Definition node, ParsePhase phase) {
    return new NodeContext(project, type, node, phase);
  }

  /** Begins to parse a template for the engine that a config leads to. */
  ParsePhase phase(ResourceType type, Config config) {
    return new ParsePhase(
        project, config.isEnabled() ? project.engineOf(type, config) : project.usualEngine());
  }

  /** Finds the address of an enabled node. */
  Definition settle(ResourceType type, Definition configured) {
    Config config = configured.config();
    if (!config.isEnabled()) {
      return configured;
    }
    NodeEngines.check(type, config);
    Definition node = naming.place(type, configured);
    if (type != ResourceType.SNAPSHOT) {
      return node;
    }
    // These older configs are taken as they are, past the project's naming macros.
    Address named = node.address();
    return node.at(
        project.address(
            config.find("target_database").map(Yaml::text).orElse(named.database()),
            config.find("target_schema").map(Yaml::text).orElse(named.schema()),
            named.relation().name()));
  }

  /**
   * A node that is nothing but an entry of a properties file. Its id and fqn end with the names.
   */
  Definition declare(ResourceType type, Properties entry, List<String> names) {
    ProjectFile file = entry.file();
    List<String> fqn = new ArrayList<>(List.of(entry.packageName()));
    fqn.addAll(file.folders());
    fqn.addAll(names);
    return entry.describe(
        Definition.plain(
            type.word() + "." + entry.packageName() + "." + String.join(".", names),
            entry.name(),
            fqn,
            new Origin(entry.entry().location(), file.file(), file.path(), null),
            project.defaultAddress(entry.name()),
            configs.merge(type, fqn, Properties.levelsOf(entry.entry()))),
        docs);
  }
}
