package dev.weir.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.project.artifacts.NodeDictionary;
import dev.weir.project.manifest.Declaration;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.select.Selector;
import dev.weir.project.yaml.Yaml;
import dev.weir.run.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** {@code weir ls}, whose forms are dbt's: one node a line, in the order of their ids. */
final class ListCommand {
  private static final List<String> USUAL_KEYS =
      List.of(
          "name",
          "resource_type",
          "package_name",
          "original_file_path",
          "unique_id",
          "alias",
          "source_name",
          "config",
          "tags",
          "depends_on");

  private ListCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    String form = arguments.choice(Flag.OUTPUT, List.of("selector", "name", "path", "json"));
    // Scripts written for older versions of dbt give all the keys as one word.
    List<String> keys =
        arguments.has(Flag.OUTPUT_KEYS)
            ? List.of(String.join(" ", arguments.values(Flag.OUTPUT_KEYS)).split("[ ,]+", -1))
            : USUAL_KEYS;
    Selector selector = Selections.selector(arguments);
    Set<ResourceType> types = Selections.resourceTypes(arguments);
    Workspace workspace = context.workspace();
    Manifest manifest = context.parse(workspace).manifest();
    List<Node> nodes =
        selector.apply(manifest, workspace.settings(), workspace.listener()).stream()
            .filter(node -> types.contains(node.resourceType()))
            .sorted(Comparator.comparing(Node::id))
            .toList();
    Screen output = context.output();
    if (context.wantsJson()) {
      output.printJson(nodes.stream().map(node -> listed(node, manifest, keys)).toList());
    } else if (form.equals("json")) {
      nodes.forEach(node -> output.printJson(listed(node, manifest, keys)));
    } else {
      output.print(nodes.stream().map(node -> Line.of(text(node, form))).toList());
    }
    return ExitCode.DONE;
  }

  private static String text(Node node, String form) {
    return switch (form) {
      case "name" -> node.name();
      case "path" -> node.definition().origin().file();
      default -> selectorOf(node);
    };
  }

  private static String selectorOf(Node node) {
    return node instanceof Source || node instanceof UnitTest || node instanceof Declaration
        ? node.resourceType().word() + ":" + node.definition().packageName() + "." + node.name()
        : String.join(".", node.definition().fqn());
  }

  /** A key may be a path with dots. One that the node lacks is left out. */
  private static ObjectNode listed(Node node, Manifest manifest, List<String> keys) {
    Yaml fields = Yaml.of("", NodeDictionary.of(node, manifest), node.location());
    JsonNode whole = Json.MAPPER.valueToTree(fields.printable().plain());
    ObjectNode chosen = Json.MAPPER.createObjectNode();
    for (String key : keys) {
      JsonNode value = whole.at("/" + key.replace('.', '/'));
      if (!value.isMissingNode()) {
        chosen.set(key, value);
      }
    }
    return chosen;
  }
}
