package dev.weir.cli;

import dev.weir.base.Age;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.MaintenanceReport;
import dev.weir.cli.view.Words;
import dev.weir.lake.upkeep.Relocation;
import dev.weir.ops.upkeep.Maintenance;
import dev.weir.ops.upkeep.Moving;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code weir maintain}. */
final class MaintainCommand {
  private record Relocated(Relocation.@Nullable Result relocated) {}

  private MaintainCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    Workspace workspace = context.workspace();
    if (arguments.has(Flag.RELOCATE)) {
      return relocate(context, workspace);
    }
    Age keep =
        arguments.value(Flag.KEEP).map(MaintainCommand::age).orElse(workspace.settings().keep());
    Maintenance done =
        arguments.has(Flag.DRY_RUN)
            ? Maintenance.forecast(workspace, keep)
            : Maintenance.run(workspace, keep);
    if (context.wantsJson()) {
      context.output().printJson(done);
    } else {
      context.tell(
          MaintenanceReport.of(
              done,
              keep,
              arguments.has(Flag.DRY_RUN)
                  ? MaintenanceReport.Tense.FORECAST
                  : MaintenanceReport.Tense.DONE));
      done.problems().forEach(context.errors()::printError);
    }
    return done.problems().isEmpty() ? ExitCode.DONE : ExitCode.HELD_OR_FAILED;
  }

  private static Age age(String text) {
    return Age.parse(text)
        .orElseThrow(() -> Arguments.invalid(Flag.KEEP, text, Age.EXPECTED).toException());
  }

  private static ExitCode relocate(Context context, Workspace workspace) {
    for (Flag flag : List.of(Flag.KEEP, Flag.DRY_RUN)) {
      if (context.arguments().has(flag)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "--relocate does not go with %s.", flag.word())
            .withHint("Relocate first, and then run `weir maintain` again.")
            .toException();
      }
    }
    Optional<Relocation.Result> result = Moving.relocate(workspace);
    if (context.wantsJson()) {
      context.output().printJson(new Relocated(result.orElse(null)));
    } else {
      context.tell(
          result
              .map(MaintainCommand::describe)
              .orElse(List.of(Line.of("The lake has not moved, so there is nothing to mend."))));
    }
    return ExitCode.DONE;
  }

  static List<Line> describe(Relocation.Result result) {
    List<Line> lines = new ArrayList<>();
    lines.add(Line.of("The lake now has its files in " + result.to() + "."));
    if (result.copied() > 0) {
      lines.add(
          Line.of(
              "Copied %s that it lacked from %s."
                  .formatted(Words.count(result.copied(), "file"), result.from())));
    }
    for (String folder : result.outside()) {
      lines.add(
          Line.of(
              "The table in %s lies outside the warehouse. Its files are read there, and new ones go into the warehouse."
                  .formatted(folder)));
    }
    return lines;
  }
}
