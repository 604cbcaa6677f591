package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.NodeKind;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.arguments.Request;
import dev.weir.cli.arguments.RequestParser;
import dev.weir.cli.view.Words;
import dev.weir.ops.Runs;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code weir retry}, and the repeating of a recorded run's command. */
final class RetryCommand {
  private static final Set<NodeKind> WRITERS =
      EnumSet.of(NodeKind.LOAD, NodeKind.SEED, NodeKind.SNAPSHOT, NodeKind.MODEL);

  private RetryCommand() {}

  static ExitCode execute(Context context) {
    RunRecord last =
        Runs.findOwn(context.workspace(), context.arguments().operand().orElse("last"));
    if (last.status() == RunStatus.RUNNING) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "Run %s is still going.", last.id())
          .withHint("Wait for it to end.")
          .toException();
    }
    if (last.status().succeeded()) {
      context.tell(last, "There is nothing to retry: run " + last.id() + " did all of its work.");
      return ExitCode.DONE;
    }
    // A server's --vars come with every command that it starts, and ask for no change to this run.
    Context again =
        repeating(
            last,
            context.invocation().isHosted()
                ? context.with(context.arguments().without(Flag.VARS))
                : context);
    String fate = last.status() == RunStatus.HELD ? "was held" : "failed";
    if (last.problem() != null && last.problem().code() == ErrorCode.CANCELLED) {
      fate = last.finishedAt() == null ? "was killed" : "was stopped";
    }
    String command = "weir " + Words.command(again.arguments().words());
    context
        .remarks()
        .on(new Event.Note("Run %s %s. Repeating: %s".formatted(last.id(), fate, command)));
    return Cli.dispatch(again);
  }

  /** The command that finishes a run's job. What that run published is not done twice. */
  static Context repeating(RunRecord run, Context context) {
    Arguments repeated = recorded(run).onBehalfOf(context.arguments());
    return context.with(run.commit() == null ? repeated : repeated.with(Flag.AFTER, run.id()));
  }

  /**
   * The nodes that the run of {@code --after} published, and those that it left out in its turn.
   */
  static Set<String> published(Context context) {
    Set<String> ids = new HashSet<>();
    Set<String> seen = new HashSet<>();
    Optional<String> after = context.arguments().value(Flag.AFTER);
    while (after.isPresent() && seen.add(after.get())) {
      RunRecord run = Runs.find(context.workspace(), after.get());
      run.nodes().stream()
          .filter(
              node ->
                  run.commit() != null && node.status().passed() && WRITERS.contains(node.kind()))
          .forEach(node -> ids.add(node.id()));
      after = recorded(run).value(Flag.AFTER);
    }
    return ids;
  }

  /** The recorded words already hold what the environment said then. */
  private static Arguments recorded(RunRecord run) {
    return ((Request.Work) RequestParser.parse(run.arguments(), Map.of())).arguments();
  }
}
