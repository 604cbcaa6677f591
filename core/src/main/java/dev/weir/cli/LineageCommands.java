package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.LineageView;
import dev.weir.cli.view.Progress;
import dev.weir.cli.view.TraceView;
import dev.weir.ops.lineage.LineageReport;
import dev.weir.ops.lineage.Lineages;
import dev.weir.ops.lineage.Trace;
import dev.weir.ops.lineage.TraceReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code weir lineage} and {@code weir trace}. */
final class LineageCommands {
  private static final int USUAL_SAMPLE = 3;

  private LineageCommands() {}

  static ExitCode lineage(Context context) {
    Arguments arguments = context.arguments();
    for (Flag flag : List.of(Flag.UPSTREAM, Flag.DOWNSTREAM, Flag.DEPTH)) {
      if (arguments.has(flag) && arguments.operand().isEmpty()) {
        throw Problem.of(
                ErrorCode.INVALID_ARGUMENT,
                "%s needs a table or a column to start from.",
                flag.word())
            .withHint("Name one, as in: weir lineage orders --upstream")
            .toException();
      }
    }
    int depth = arguments.count(Flag.DEPTH).orElse(Integer.MAX_VALUE);
    boolean both = arguments.has(Flag.UPSTREAM) == arguments.has(Flag.DOWNSTREAM);
    Lineages.Question question =
        new Lineages.Question(
            arguments.operand().orElse(null),
            both || arguments.has(Flag.UPSTREAM) ? depth : 0,
            both || arguments.has(Flag.DOWNSTREAM) ? depth : 0,
            arguments.has(Flag.AT) ? Lineages.Basis.LAKE : Lineages.Basis.PROJECT);
    // What templates log while they are compiled is about a run, and there is none.
    LineageReport report = Lineages.report(context.workspace(Progress.silent()), question);
    if (context.wantsJson()) {
      context.output().printJson(report);
    } else {
      context.output().print(new LineageView(report, context.output().width()).lines());
    }
    return ExitCode.DONE;
  }

  static ExitCode trace(Context context) {
    Arguments arguments = context.arguments();
    Optional<String> stage = arguments.value(Flag.STAGE);
    if (arguments.has(stage.isPresent() ? Flag.LIMIT : Flag.FORMAT)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "--format goes with --stage, which gives all rows, and --limit without it.")
          .withHint("For all rows of one stage: --stage NAME --format csv")
          .toException();
    }
    String format = SqlCommand.format(context);
    int sample = arguments.count(Flag.LIMIT).orElse(USUAL_SAMPLE);
    String table = arguments.operand().orElseThrow();
    try (Trace trace =
        Trace.open(context.workspace(), table, arguments.value(Flag.WHERE).orElse(null))) {
      TraceReport report = trace.report(sample);
      if (stage.isPresent()) {
        SqlCommand.print(trace.session(), trace.rows(stage.get()), format, context);
        context.errors().print(TraceView.caveats(report));
      } else if (context.wantsJson()) {
        context.output().printJson(report);
      } else {
        List<String> command = context.commandOnSameLake("trace", table);
        Stream.of(Flag.AT, Flag.WHERE).forEach(flag -> command.addAll(arguments.words(flag)));
        context.output().print(TraceView.lines(report, command, context.output().width()));
      }
    }
    return ExitCode.DONE;
  }
}
