package dev.weir.cli;

import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.DrillView;
import dev.weir.cli.view.Words;
import dev.weir.ops.drill.Drill;
import dev.weir.ops.drill.DrillReport;
import dev.weir.ops.drill.DrillRequest;
import dev.weir.ops.drill.Fault;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code weir drill}. */
final class DrillCommand {
  private DrillCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    List<String> named =
        arguments.choices(Flag.FAULT, Stream.of(Fault.values()).map(Words::of).toList());
    DrillRequest request =
        new DrillRequest(
            arguments.operand().orElse(null),
            Stream.of(Fault.values())
                .filter(fault -> named.isEmpty() || named.contains(Words.of(fault)))
                .toList(),
            arguments.value(Flag.COLUMN).orElse(null),
            arguments.value(Flag.CATEGORY).orElse(null));
    List<DrillReport> reports = Drill.run(context.workspace(), request);
    if (context.wantsJson()) {
      context.output().printJson(Map.of("drills", reports));
    } else {
      context.output().print(DrillView.lines(reports, context.output().width()));
    }
    return ExitCode.DONE;
  }
}
