package dev.weir.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weir.base.Json;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.select.Selector;
import dev.weir.run.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code weir ls}, whose forms are dbt's: one node a line, in the order of their ids. */
final class ListCommand {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Listed(
      String name,
      String resourceType,
      String packageName,
      String originalFilePath,
      String uniqueId,
      @Nullable String alias,
      @Nullable String sourceName,
      Map<String, @Nullable Object> config,
      List<String> tags,
      Parents dependsOn) {}

  private record Parents(List<String> nodes) {}

  private ListCommand() {}

  static ExitCode execute(Context context) {
    String form =
        context.arguments().choice(Flag.OUTPUT, List.of("selector", "name", "path", "json"));
    Selector selector = Selections.selector(context.arguments());
    Set<ResourceType> types = Selections.resourceTypes(context.arguments());
    Workspace workspace = context.workspace();
    List<Node> nodes =
        selector
            .apply(context.parse(workspace).manifest(), workspace.settings(), workspace.listener())
            .stream()
            .filter(node -> types.contains(node.resourceType()))
            .sorted(Comparator.comparing(Node::id))
            .toList();
    if (context.wantsJson()) {
      context.output().printJson(nodes.stream().map(ListCommand::listed).toList());
    } else {
      context.output().print(nodes.stream().map(node -> Line.of(text(node, form))).toList());
    }
    return ExitCode.DONE;
  }

  private static String text(Node node, String form) {
    Definition definition = node.definition();
    return switch (form) {
      case "name" -> node.name();
      case "path" -> definition.origin().file();
      case "json" -> Json.write(listed(node));
      default ->
          node instanceof Source
              ? "source:" + definition.packageName() + "." + node.name()
              : String.join(".", definition.fqn());
    };
  }

  private static Listed listed(Node node) {
    Definition definition = node.definition();
    return new Listed(
        definition.name(),
        node.resourceType().word(),
        definition.packageName(),
        definition.origin().file(),
        node.id(),
        node instanceof Source ? null : definition.address().relation().name(),
        node instanceof Source source ? source.sourceName() : null,
        node.config().plain(),
        node.config().tags(),
        new Parents(node.parents()));
  }
}
