package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.ops.init.Example;
import dev.weir.ops.init.ExampleProject;
import dev.weir.ops.init.NewProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code weir init}. */
final class InitCommand {
  /** More files than these are counted by folder. */
  private static final int MOST_LISTED = 12;

  private record Created(String directory, List<String> files) {}

  private InitCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    Path folder = context.path(arguments.operand().orElse("."));
    Cancellation cancellation = context.invocation().cancellation();
    if (arguments.has(Flag.NEXT)) {
      if (arguments.has(Flag.EXAMPLE) || arguments.has(Flag.SCALE)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "--next keeps the folder's example and scale.")
            .withHint("Leave out --example and --scale.")
            .toException();
      }
      ExampleProject.Written next = ExampleProject.deliverNext(folder, cancellation);
      report(context, folder, "the next delivery", next.files(), next.example().showpiece());
    } else if (arguments.has(Flag.EXAMPLE)) {
      Example example = example(arguments);
      List<String> files =
          ExampleProject.create(folder, example, scale(arguments), cancellation).files();
      report(context, folder, "the example " + example.word(), files, example.showpiece());
    } else if (arguments.has(Flag.SCALE)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "--scale sizes the data of an example.")
          .withHint("Name one: weir init DIR --example pharma --scale 100")
          .toException();
    } else {
      report(context, folder, "a project", NewProject.starter(folder), "revenue");
    }
    return ExitCode.DONE;
  }

  private static Example example(Arguments arguments) {
    List<String> words = Stream.of(Example.values()).map(Example::word).toList();
    return Example.valueOf(arguments.choice(Flag.EXAMPLE, words).toUpperCase(Locale.ROOT));
  }

  private static int scale(Arguments arguments) {
    int scale = arguments.count(Flag.SCALE).orElse(1);
    if (scale > ExampleProject.GREATEST_SCALE) {
      throw Arguments.invalid(
              Flag.SCALE, Integer.toString(scale), "at most " + ExampleProject.GREATEST_SCALE)
          .toException();
    }
    return scale;
  }

  private static void report(
      Context context, Path folder, String what, List<String> files, String table) {
    if (context.wantsJson()) {
      context.output().printJson(new Created(folder.toString(), files));
      return;
    }
    List<Line> lines = new ArrayList<>(List.of(Line.of("Wrote " + what + " in " + folder + ":")));
    (files.size() > MOST_LISTED ? byFolder(files) : files)
        .forEach(file -> lines.add(Line.of("  " + file)));
    lines.addAll(List.of(Line.EMPTY, Line.of("Next:")));
    if (!folder.equals(context.invocation().workingDirectory())) {
      String written = context.arguments().operand().orElse(".");
      lines.add(Line.of(Style.COMMAND, "  " + Words.command(List.of("cd", written))));
    }
    lines.add(Line.of(Style.COMMAND, "  weir build"));
    lines.add(Line.of(Style.COMMAND, "  weir sql \"select * from " + table + "\""));
    context.output().print(lines);
  }

  private static List<String> byFolder(List<String> files) {
    Map<String, List<String>> folders =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> Path.of(file).getName(0).toString(),
                    TreeMap::new,
                    Collectors.toList()));
    List<String> entries = new ArrayList<>();
    folders.forEach(
        (name, inside) ->
            entries.add(
                inside.size() == 1 ? inside.get(0) : name + "/ (" + inside.size() + " files)"));
    return entries;
  }
}
