package dev.weir.cli;

import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.DiffReport;
import dev.weir.ops.diff.Diff;
import dev.weir.ops.diff.Difference;
import java.util.List;
import java.util.stream.Stream;

/** {@code weir diff}. It succeeds whether or not the states differ. */
final class DiffCommand {
  private static final int USUAL_EXAMPLES = 5;
  private static final int MOST_EXAMPLES = 10_000;

  private DiffCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    int examples =
        arguments.values(Flag.LIMIT).equals(List.of("0"))
            ? 0
            : arguments.count(Flag.LIMIT).orElse(USUAL_EXAMPLES);
    if (examples > MOST_EXAMPLES) {
      throw Arguments.invalid(Flag.LIMIT, Integer.toString(examples), "at most " + MOST_EXAMPLES)
          .toException();
    }
    List<String> key =
        arguments.values(Flag.KEY).stream()
            .flatMap(names -> Stream.of(names.split(",", -1)))
            .toList();
    Difference difference =
        Diff.of(
            context.workspace(),
            new Diff.Request(arguments.operands(), arguments.values(Flag.SELECT), key, examples));
    if (context.wantsJson()) {
      context.output().printJson(difference);
    } else {
      context.output().print(DiffReport.lines(difference, context.output().width()));
    }
    return ExitCode.DONE;
  }
}
