package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.load.source.DatabaseExport.IfExists;
import dev.weir.ops.export.Database;
import dev.weir.ops.export.Export;
import dev.weir.ops.export.Exported;
import dev.weir.ops.export.Format;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code weir export}. */
final class ExportCommand {
  private static final String DUCKDB_URL = "jdbc:duckdb:";

  private ExportCommand() {}

  static ExitCode execute(Context context) {
    Exported exported = export(context);
    if (context.wantsJson()) {
      context.output().printJson(exported);
      return ExitCode.DONE;
    }
    exported.notes().forEach(note -> context.errors().print(Line.of(Style.WARNING, note)));
    String rows = Words.count(exported.rows(), "row");
    context.tell(List.of(Line.of("Wrote " + rows + " to " + exported.destination() + ".")));
    return ExitCode.DONE;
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
    Export export =
        new Export(
            context.workspace(),
            arguments.operand().orElseThrow(),
            arguments.value(Flag.RUN).orElse(null));
    if (to.startsWith("jdbc:") && !to.startsWith(DUCKDB_URL)) {
      refuse(arguments, Flag.FORMAT, "a database");
      Yaml connection = Yaml.parse(arguments.value(Flag.CONNECT).orElse(""), Flag.CONNECT.word());
      Path directory = context.invocation().workingDirectory();
      return export.toDatabase(new Database(to, connection, directory), table);
    }
    refuse(arguments, Flag.CONNECT, "a file");
    if (to.startsWith(DUCKDB_URL)) {
      refuse(arguments, Flag.FORMAT, "a database");
      return export.toFile(context.path(to.substring(DUCKDB_URL.length())), Format.DUCKDB, table);
    }
    if (to.matches("(?s)[\\w+]+://.*")) {
      // Only the scheme is shown, since the rest may hold a password.
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Exporting to %s:// is not supported.",
              to.substring(0, to.indexOf(':')))
          .withHint("Name a local file, or a database as in jdbc:postgresql://host/database.")
          .toException();
    }
    return export.toFile(context.path(to), format, table);
  }

  private static void refuse(Arguments arguments, Flag flag, String destination) {
    if (arguments.has(flag)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "%s does not apply to %s.", flag.word(), destination)
          .withHint("Leave it out.")
          .toException();
    }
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
