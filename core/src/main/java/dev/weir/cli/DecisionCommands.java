package dev.weir.cli;

import dev.weir.base.Decision;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.ops.Answers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code weir approve} and {@code weir reject}. */
final class DecisionCommands {
  private DecisionCommands() {}

  /** Records the approval, then repeats the held run's command, whose result is this one's. */
  static ExitCode approve(Context context) {
    Arguments arguments = context.arguments();
    Answers.Answer answer =
        Answers.approve(context.workspace(), run(arguments), renames(arguments), reason(arguments));
    if (!context.wantsJson()) {
      show(context, answer, "Approved");
    }
    return RunCommand.execute(RetryCommand.repeating(answer.heldRun(), context));
  }

  static ExitCode reject(Context context) {
    Arguments arguments = context.arguments();
    Answers.Answer answer =
        Answers.reject(
            context.workspace(), run(arguments), arguments.values(Flag.FILE), reason(arguments));
    if (context.wantsJson()) {
      context.output().printJson(answer.decisions());
    } else {
      show(context, answer, "Rejected");
      String command = Words.command(context.commandOnSameLake("build"));
      context
          .output()
          .print(
              Line.of("A rejected file is passed over until it changes. To go on: ")
                  .then(Style.COMMAND, command));
    }
    return ExitCode.DONE;
  }

  private static void show(Context context, Answers.Answer answer, String verdict) {
    context
        .output()
        .print(
            answer.decisions().stream()
                .map(DecisionCommands::subject)
                .distinct()
                .map(subject -> Line.of(Style.STRONG, verdict).then(" " + subject + "."))
                .toList());
  }

  private static String subject(Decision decision) {
    String delivery = decision.delivery().name() + " for " + decision.node();
    return decision.verdict() == Decision.Verdict.APPROVED
        ? delivery + " (" + decision.check() + ")"
        : delivery;
  }

  private static String run(Arguments arguments) {
    return arguments.operand().orElse("last");
  }

  private static String reason(Arguments arguments) {
    return arguments.value(Flag.REASON).orElse("");
  }

  private static Map<String, String> renames(Arguments arguments) {
    Map<String, String> renames = new LinkedHashMap<>();
    for (String rename : arguments.values(Flag.RENAME)) {
      List<String> names = List.of(rename.split("=", 2));
      if (names.size() < 2
          || names.contains("")
          || renames.put(names.get(0), names.get(1)) != null) {
        throw Arguments.invalid(Flag.RENAME, rename, "OLD=NEW, once for each column").toException();
      }
    }
    return renames;
  }
}
