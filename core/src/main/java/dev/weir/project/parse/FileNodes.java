package dev.weir.project.parse;

import dev.weir.base.WeirException;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Analysis;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses the nodes that are a file each: models, seeds, analyses and singular tests. */
record FileNodes(Parsing parsing) {
  /** The file's node, followed by the generic tests that its properties give it. */
  List<Draft> parse(ResourceType type, ProjectFile file, @Nullable Properties properties) {
    List<Map<String, Yaml>> levels =
        properties == null ? List.of() : Properties.levelsOf(properties.entry());
    Definition first = define(type, file, properties, levels);
    Draft draft = type == ResourceType.SEED ? seed(file, first) : query(type, file, first, levels);
    List<Draft> drafts = new ArrayList<>(List.of(draft));
    boolean testable = type == ResourceType.MODEL || type == ResourceType.SEED;
    if (properties != null && testable && draft.isEnabled()) {
      Reference self =
          new Reference(Reference.Kind.REF, null, first.name(), properties.entry().location());
      drafts.addAll(new GenericTests(parsing, properties, draft.definition(), self).parse());
    }
    return drafts;
  }

  /** The node as it is known before its template is rendered. */
  private Definition define(
      ResourceType type,
      ProjectFile file,
      @Nullable Properties properties,
      List<Map<String, Yaml>> levels) {
    String owner = file.owner().name();
    String name = file.stem();
    List<String> fqn = new ArrayList<>(List.of(owner));
    String path = file.path();
    if (type == ResourceType.ANALYSIS) {
      fqn.add(type.word());
      path = type.word() + "/" + path;
    }
    fqn.addAll(file.folders());
    fqn.add(name);
    return new Definition(
        type.word() + "." + owner + "." + name,
        name,
        fqn,
        new Origin(
            file.location(),
            file.file(),
            path,
            properties == null ? null : properties.file().file()),
        parsing.project().defaultAddress(name),
        parsing.configs().merge(type, fqn, levels),
        properties == null
            ? ""
            : parsing.docs().description(properties.entry(), properties.packageName()),
        properties == null ? List.of() : properties.columns(parsing.docs()),
        Yaml.of("", null, file.location()),
        Optional.empty());
  }

  private Draft seed(ProjectFile file, Definition configured) {
    Definition seed = parsing.settle(ResourceType.SEED, configured);
    return new Draft(
        ResourceType.SEED, seed, List.of(), parents -> TypedNodes.seed(seed, file.absolute()));
  }

  private Draft query(
      ResourceType type, ProjectFile file, Definition first, List<Map<String, Yaml>> levels) {
    String raw = file.read();
    ParsePhase phase = new ParsePhase(parsing.project());
    NodeContext context = parsing.context(type, first, phase);
    try {
      context.render(raw);
    } catch (WeirException failure) {
      // Disabling a node is the way around anything in it that Weir cannot render.
      if (configure(type, first, levels, phase).isEnabled()) {
        throw failure;
      }
    }
    Definition node = parsing.settle(type, first.with(configure(type, first, levels, phase)));
    List<String> macros = context.usedMacros();
    return new Draft(
        type,
        node,
        phase.references(),
        parents -> finish(type, node, new Code(raw, parents, macros, phase.references())));
  }

  private Config configure(
      ResourceType type, Definition first, List<Map<String, Yaml>> levels, ParsePhase phase) {
    if (phase.configCalls().isEmpty()) {
      return first.config();
    }
    List<Map<String, Yaml>> all = new ArrayList<>(levels);
    all.addAll(phase.configCalls());
    return parsing.configs().merge(type, first.fqn(), all);
  }

  private Node finish(ResourceType type, Definition node, Code code) {
    return switch (type) {
      case MODEL -> TypedNodes.model(node, code, parsing.project().macros(), parsing.warnings());
      case TEST -> TypedNodes.test(node, code, Optional.empty());
      default -> new Analysis(node, code);
    };
  }
}
