package dev.weir.cli;

import dev.weir.base.RunRecord;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.RunList;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.ops.Runs;
import java.util.List;

/** {@code weir runs}. Looking at a run succeeds, however that run ended. */
final class RunsCommand {
  private static final int USUAL_LIMIT = 20;

  private RunsCommand() {}

  static ExitCode execute(Context context) {
    if (context.arguments().has(Flag.LOGS) || context.arguments().has(Flag.FOLLOW)) {
      return RunControls.logs(context);
    }
    context.arguments().operand().ifPresentOrElse(id -> show(context, id), () -> list(context));
    return ExitCode.DONE;
  }

  private static void show(Context context, String idOrLast) {
    RunRecord run = Runs.find(context.workspace(), idOrLast);
    Screen output = context.output();
    if (context.wantsJson()) {
      output.printJson(run);
    } else {
      output.print(List.of(RunList.heading(run), Line.EMPTY));
      output.print(context.report(run).whole());
      if (run.nodes().isEmpty() && run.commit() != null) {
        String command = Words.command(context.commandOnSameLake("diff", run.id()));
        output.print(Line.of("To see what it changed: ").then(Style.COMMAND, command));
      }
    }
  }

  private static void list(Context context) {
    int limit = context.arguments().count(Flag.LIMIT).orElse(USUAL_LIMIT);
    List<RunRecord> runs = Runs.list(context.workspace(), limit);
    Screen output = context.output();
    if (context.wantsJson()) {
      output.printJson(runs);
    } else if (runs.isEmpty()) {
      output.print(Line.of("There are no runs yet. 'weir build' makes the first."));
    } else {
      output.print(RunList.table(runs).lines(output.width()));
    }
  }
}
