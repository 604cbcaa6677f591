package dev.weir.cli;

import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Words;
import dev.weir.jobs.JobChecks;
import dev.weir.ops.Compilation;
import dev.weir.project.Project;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code weir parse} and {@code weir compile}. */
final class ProjectCommands {
  private record Parsed(String project, Map<ResourceType, Integer> nodes) {}

  /** dbt's form. */
  private record Named(String node, String compiled) {}

  private ProjectCommands() {}

  static ExitCode parse(Context context) {
    Project project = context.parse(context.workspace());
    if (!project.settings().jobs().isEmpty()) {
      JobChecks.check(project, context.invocation().clock().instant());
    }
    Manifest manifest = project.manifest();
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
    boolean asJson =
        context.arguments().choice(Flag.OUTPUT, List.of("text", "json")).equals("json");
    Optional<String> inline = context.arguments().value(Flag.INLINE);
    if (inline.isPresent()) {
      String sql = Compilation.inline(context.workspace(), inline.get());
      if (asJson || context.wantsJson()) {
        context.output().printJson(Map.of("compiled", sql));
      } else {
        context.output().printData(sql.strip());
      }
      return ExitCode.DONE;
    }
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
    if (asJson) {
      named.forEach(node -> output.printJson(new Named(node.name(), node.sql())));
      return ExitCode.DONE;
    }
    named.forEach(node -> output.printData("-- " + node.file() + "\n" + node.sql().strip()));
    if (named.isEmpty() && !context.arguments().has(Flag.QUIET)) {
      output.print(compiled.stream().map(node -> Line.of(node.file())).toList());
      output.print(Line.of("Compiled " + Words.count(compiled.size(), "node") + "."));
    }
    return ExitCode.DONE;
  }
}
