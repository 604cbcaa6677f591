package dev.weir.project.parse;

import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;

/** Parses the hooks of {@code on-run-start} and {@code on-run-end}. */
record Operations(Parsing parsing) {
  List<Draft> parse(PackageSettings owner) {
    List<Draft> drafts = new ArrayList<>();
    for (Operation.Moment moment : Operation.Moment.values()) {
      List<Yaml> hooks = owner.content().get(moment.key()).oneOrMore();
      for (int index = 0; index < hooks.size(); index++) {
        drafts.add(parse(owner.name(), moment, index, Hook.of(hooks.get(index))));
      }
    }
    return drafts;
  }

  private Draft parse(String owner, Operation.Moment moment, int index, Hook hook) {
    ResourceType type = ResourceType.OPERATION;
    String name = owner + "-" + moment.key() + "-" + index;
    List<String> fqn = List.of(owner, "hooks", name);
    Definition node =
        parsing.settle(
            type,
            Definition.plain(
                String.join(".", type.word(), owner, name),
                name,
                fqn,
                new Origin(
                    hook.location(), "./" + PackageSettings.FILE, "hooks/" + name + ".sql", null),
                parsing.project().defaultAddress(name),
                parsing.configs().merge(type, fqn, List.of())));
    ParsePhase phase = parsing.phase(type, node.config());
    NodeContext context = parsing.context(type, node, phase);
    if (node.config().isEnabled()) {
      context.evaluate(hook.sql(), hook.location());
    }
    return new Draft(
        type,
        node,
        hook.sql(),
        phase.references(),
        links ->
            new Operation(
                node,
                new Code(hook.sql(), links.parents(), context.usedMacros(), phase.references()),
                moment,
                index));
  }
}
