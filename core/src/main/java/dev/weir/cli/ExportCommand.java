package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.load.source.DatabaseExport.IfExists;
import dev.weir.ops.export.Destination;
import dev.weir.ops.export.Export;
import dev.weir.ops.export.Exported;
import dev.weir.ops.export.Format;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Locale;

/** {@code weir export}. */
final class ExportCommand {
  private ExportCommand() {}

  static ExitCode execute(Context context) {
    Exported exported = export(context);
    if (context.wantsJson()) {
      context.output().printJson(exported);
      return ExitCode.DONE;
    }
    report(context, exported);
    return ExitCode.DONE;
  }

  static void report(Context context, Exported exported) {
    exported.notes().forEach(note -> context.errors().print(Line.of(Style.WARNING, note)));
    String rows = Words.count(exported.rows(), "row");
    context.tell(List.of(Line.of("Wrote " + rows + " to " + exported.destination() + ".")));
  }

  private static Exported export(Context context) {
    Arguments arguments = context.arguments();
    String to =
        arguments
            .value(Flag.TO)
            .orElseThrow(
                () ->
                    Problem.of(ErrorCode.INVALID_ARGUMENT, "'weir export' needs a destination.")
                        .withHint("Add --to and a file, such as orders.csv, or a JDBC URL.")
                        .toException());
    Format format = arguments.value(Flag.FORMAT).map(ExportCommand::format).orElse(null);
    Export.Table table =
        new Export.Table(
            arguments.value(Flag.TABLE).orElse(null),
            arguments.choices(Flag.IF_EXISTS, List.of("fail", "replace", "append")).stream()
                .map(word -> IfExists.valueOf(word.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElse(null));
    Yaml connection = Yaml.parse(arguments.value(Flag.CONNECT).orElse(""), Flag.CONNECT.word());
    Destination destination =
        new Destination(to, context.invocation().workingDirectory(), format, table, connection);
    return new Export(
            context.workspace(),
            arguments.operand().orElseThrow(),
            arguments.value(Flag.RUN).orElse(null))
        .to(destination);
  }

  private static Format format(String word) {
    return Format.named(word)
        .orElseThrow(
            () ->
                Arguments.invalid(Flag.FORMAT, word, "one of " + String.join(", ", Format.words()))
                    .suggesting(word, Format.words())
                    .toException());
  }
}
