package dev.weir.cli;

import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Words;
import dev.weir.ops.Compilation;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** {@code weir parse} and {@code weir compile}. */
final class ProjectCommands {
  private record Parsed(String project, Map<ResourceType, Integer> nodes) {}

  private ProjectCommands() {}

  static ExitCode parse(Context context) {
    Manifest manifest = context.parse(context.workspace()).manifest();
    Map<ResourceType, Integer> counts = new EnumMap<>(ResourceType.class);
    for (Node node : manifest.nodes()) {
      counts.merge(node.resourceType(), 1, Integer::sum);
    }
    if (context.wantsJson()) {
      context.output().printJson(new Parsed(manifest.projectName(), counts));
    } else if (!context.arguments().has(Flag.QUIET)) {
      List<String> parts = new ArrayList<>();
      counts.forEach((type, count) -> parts.add(Words.count(count, type.word())));
      String found = parts.isEmpty() ? "no nodes" : String.join(", ", parts);
      context.output().print(Line.of("Parsed " + manifest.projectName() + ": " + found + "."));
    }
    return ExitCode.DONE;
  }

  /** As in dbt, a node that is selected by its plain name has its SQL shown. */
  static ExitCode compile(Context context) {
    List<Compilation.Compiled> compiled =
        Compilation.compile(context.workspace(), Selections.selector(context.arguments()));
    Screen output = context.output();
    if (context.wantsJson()) {
      output.printJson(compiled);
      return ExitCode.DONE;
    }
    List<String> selected = context.arguments().values(Flag.SELECT);
    List<Compilation.Compiled> named =
        compiled.stream().filter(node -> selected.contains(node.name())).toList();
    named.forEach(node -> output.printData("-- " + node.file() + "\n" + node.sql().strip()));
    if (named.isEmpty() && !context.arguments().has(Flag.QUIET)) {
      output.print(compiled.stream().map(node -> Line.of(node.file())).toList());
      output.print(Line.of("Compiled " + Words.count(compiled.size(), "node") + "."));
    }
    return ExitCode.DONE;
  }
}
