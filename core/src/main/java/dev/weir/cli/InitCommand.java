package dev.weir.cli;

import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.ops.NewProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code weir init}. */
final class InitCommand {
  private record Created(String directory, List<String> files) {}

  private InitCommand() {}

  static ExitCode execute(Context context) {
    String written = context.arguments().operand().orElse(".");
    Path folder = context.path(written);
    List<String> files = NewProject.create(folder);
    if (context.wantsJson()) {
      context.output().printJson(new Created(folder.toString(), files));
      return ExitCode.DONE;
    }
    List<Line> lines = new ArrayList<>(List.of(Line.of("Wrote a project in " + folder + ":")));
    files.forEach(file -> lines.add(Line.of("  " + file)));
    lines.addAll(List.of(Line.EMPTY, Line.of("Next:")));
    if (!folder.equals(context.invocation().workingDirectory())) {
      lines.add(Line.of(Style.COMMAND, "  " + Words.command(List.of("cd", written))));
    }
    lines.add(Line.of(Style.COMMAND, "  weir build"));
    lines.add(Line.of(Style.COMMAND, "  weir sql \"select * from revenue\""));
    context.output().print(lines);
    return ExitCode.DONE;
  }
}
