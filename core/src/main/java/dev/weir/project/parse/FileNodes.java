package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.jinja.Template;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.context.References;
import dev.weir.project.manifest.Analysis;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Version;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses models, seeds, snapshots, analyses and singular tests. */
record FileNodes(Parsing parsing) {
  /** The node, followed by the generic tests that its properties give it. */
  List<Draft> parse(Blueprint plan, @Nullable Properties properties) {
    ResourceType type = plan.type();
    List<Map<String, Yaml>> levels =
        properties == null ? List.of() : Properties.levelsOf(properties.entry());
    Definition first = define(plan, properties, levels);
    Draft draft = type == ResourceType.SEED ? seed(plan, first) : query(plan, first, levels);
    List<Draft> drafts = new ArrayList<>(List.of(draft));
    if (properties != null && type.isRefable() && draft.isEnabled()) {
      Reference self =
          new Reference(
              Reference.Kind.REF,
              null,
              first.name(),
              first.version().map(Version::text).orElse(null),
              properties.entry().location());
      drafts.addAll(
          new GenericTests(parsing, properties, draft.definition(), self).parse(List.of()));
    }
    return drafts;
  }

  /** The node as it is known before its template is rendered. */
  private Definition define(
      Blueprint plan, @Nullable Properties properties, List<Map<String, Yaml>> levels) {
    Optional<Version> version = Optional.ofNullable(properties).flatMap(Properties::version);
    String name = properties == null ? plan.name() : properties.name();
    List<String> ending = new ArrayList<>(List.of(name));
    version.ifPresent(own -> ending.add("v" + own.text()));
    List<String> fqn = plan.fqn(ending);
    Definition node =
        Definition.plain(
            plan.type().word() + "." + plan.packageName() + "." + String.join(".", ending),
            name,
            fqn,
            properties == null
                ? plan.origin()
                : plan.origin().describedIn(properties.packageName(), properties.file().file()),
            parsing.project().defaultAddress(plan.name()),
            parsing.configs().merge(plan.type(), fqn, levels));
    if (properties != null) {
      node = properties.describe(node, parsing.docs());
    }
    return version.map(node::as).orElse(node);
  }

  private Draft seed(Blueprint plan, Definition configured) {
    Definition seed = parsing.settle(ResourceType.SEED, configured);
    ParsePhase phase = parsing.phase(ResourceType.SEED, seed.config());
    List<String> macros = renderHooks(ResourceType.SEED, seed, phase);
    for (Reference reference : phase.references()) {
      if (!reference.name().equals(seed.name())) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "A seed's hook cannot use %s.", reference.call())
            .at(reference.location())
            .withHint("Seeds depend on no other node. Move the hook to a model.")
            .toException();
      }
    }
    return new Draft(
        ResourceType.SEED,
        seed,
        "",
        List.of(),
        links -> TypedNodes.seed(seed, plan.file().absolute(), macros));
  }

  private Draft query(Blueprint plan, Definition first, List<Map<String, Yaml>> levels) {
    ResourceType type = plan.type();
    String raw = plan.text().get();
    Reading reading = read(type, first, raw, parsing.phase(type, first.config()));
    // The template may name another engine than it was rendered for, and may read more on that.
    ParsePhase named = parsing.phase(type, configure(type, first, levels, reading.phase()));
    if (named.engine() != reading.phase().engine()) {
      reading = read(type, first, raw, named);
    }
    ParsePhase phase = reading.phase();
    Config config = configure(type, first, levels, phase);
    // Disabling a node is the way around anything in it that Weir cannot render.
    if (reading.failure() != null && config.isEnabled()) {
      throw reading.failure();
    }
    if (parsing.phase(type, config).engine() != phase.engine()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "The engine of '%s' depends on its engine.", first.name())
          .at(first.origin().location())
          .withHint("Set 'engine' outside any test of target.type.")
          .toException();
    }
    Definition node = parsing.settle(type, first.with(config));
    Set<String> macros = new LinkedHashSet<>(reading.macros());
    List<Reference> references = new ArrayList<>(phase.references());
    if (type.isRefable() && node.config().isEnabled()) {
      ParsePhase hooks = parsing.phase(type, config);
      macros.addAll(renderHooks(type, node, hooks));
      // A hook or a foreign key may name the node itself, which makes no cycle.
      Stream.concat(hooks.references().stream(), Contracts.references(node).stream())
          .filter(reference -> !namesItself(reference, node))
          .forEach(references::add);
    }
    return new Draft(
        type,
        node,
        raw,
        references,
        links ->
            finish(
                type,
                node,
                new Code(raw, links.parents(), List.copyOf(macros), references),
                links));
  }

  /** What one rendering of a template has shown, as far as it got. */
  private record Reading(ParsePhase phase, List<String> macros, @Nullable WeirException failure) {}

  private Reading read(ResourceType type, Definition node, String raw, ParsePhase phase) {
    NodeContext context = parsing.context(type, node, phase);
    try {
      context.render(node.origin().isPython() ? PythonCalls.asTemplate(raw) : raw);
      return new Reading(phase, context.usedMacros(), null);
    } catch (WeirException failure) {
      return new Reading(phase, context.usedMacros(), failure);
    }
  }

  private static boolean namesItself(Reference reference, Definition node) {
    return reference.kind() == Reference.Kind.REF
        && reference.name().equals(node.name())
        && (reference.qualifier() == null || node.packageName().equals(reference.qualifier()))
        && References.hasVersion(node, reference.version());
  }

  /** Tells the phase what an enabled node's hooks name, and gives the ids of their macros. */
  private List<String> renderHooks(ResourceType type, Definition node, ParsePhase phase) {
    if (!node.config().isEnabled()) {
      return List.of();
    }
    NodeContext context = parsing.context(type, node, phase);
    for (Hook.When when : Hook.When.values()) {
      for (Hook hook : node.config().hooks(when)) {
        if (Template.hasMarkup(hook.sql())) {
          context.evaluate(hook.sql(), hook.location());
        }
      }
    }
    return context.usedMacros();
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

  private Node finish(ResourceType type, Definition node, Code code, Draft.Links links) {
    return switch (type) {
      case MODEL -> TypedNodes.model(node, code, Contracts.of(node, links), parsing);
      case SNAPSHOT -> Snapshots.of(node, code);
      case TEST -> TypedNodes.test(node, code, Optional.empty());
      default -> new Analysis(node, code);
    };
  }
}
