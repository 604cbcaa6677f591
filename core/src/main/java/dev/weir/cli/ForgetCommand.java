package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.WeirException;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.arguments.Verb;
import dev.weir.cli.view.ErasureReport;
import dev.weir.cli.view.Line;
import dev.weir.lake.erasure.Erasure;
import dev.weir.lake.erasure.Receipt;
import dev.weir.ops.forget.Forgetting;
import dev.weir.ops.forget.Forgetting.Request;
import dev.weir.ops.forget.Rebuilding;
import dev.weir.plan.Command;
import dev.weir.plan.RunRequest.Option;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code weir forget}. Nothing that it prints has a value of the people. */
final class ForgetCommand {
  private static final String STANDARD_INPUT = "-";

  /** Their addresses must fit into one regular expression of the engine. */
  private static final int MOST_VALUES = 2000;

  /** What {@code --json} prints of one erasure. */
  private record Shown(
      String id,
      String status,
      String subject,
      List<String> columns,
      Instant time,
      String user,
      String reason,
      @Nullable Receipt receipt) {
    static List<Shown> all(List<Erasure> erasures) {
      return erasures.stream().map(each -> of(each, ErasureReport.status(each))).toList();
    }

    static Shown of(Erasure erasure, String status) {
      return new Shown(
          erasure.id(),
          status,
          erasure.subject(),
          erasure.columns(),
          erasure.time(),
          erasure.user(),
          erasure.reason(),
          erasure.receipt());
    }
  }

  private ForgetCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    if (arguments.has(Flag.RECEIPTS) || arguments.has(Flag.RESUME)) {
      if (!arguments.operands().isEmpty()) {
        throw misuse("--receipts and --resume take no SUBJECT=VALUE.");
      }
      return arguments.has(Flag.RESUME) ? resume(context) : receipts(context);
    }
    List<Request> requests = requests(context);
    Workspace workspace = context.workspace();
    if (arguments.has(Flag.YES) && !arguments.has(Flag.DRY_RUN)) {
      return finish(
          context,
          requests,
          Forgetting.erase(workspace, requests, plan -> showPlan(context, plan)));
    }
    List<Erasure> plans = Forgetting.plan(workspace, requests);
    plans.forEach(plan -> showPlan(context, plan));
    List<String> models = toRebuild(context, plans);
    if (!models.isEmpty() && !context.wantsJson()) {
      context.tell(List.of(ErasureReport.rebuildPlan(models.size()), Line.EMPTY));
    }
    boolean asks = !arguments.has(Flag.DRY_RUN) && !context.wantsJson();
    if (asks
        && context.invocation().confirmation().test("Erase for good? This cannot be undone.")) {
      return finish(context, requests, Forgetting.erase(workspace, requests, plan -> {}));
    }
    if (context.wantsJson()) {
      context.output().printJson(plans.stream().map(plan -> Shown.of(plan, "planned")).toList());
    } else {
      context
          .output()
          .print(Line.of("Nothing was erased. To erase without being asked, add --yes."));
    }
    return arguments.has(Flag.DRY_RUN) ? ExitCode.DONE : ExitCode.HELD_OR_FAILED;
  }

  /**
   * With {@code --rebuild}, builds the models in doubt from the erased inputs, and then erases once
   * more, which gives up their old states.
   */
  private static ExitCode finish(Context context, List<Request> requests, List<Erasure> first) {
    List<String> models = toRebuild(context, first);
    if (models.isEmpty()) {
      return report(context, first);
    }
    Context building = context.with(context.arguments().as(Verb.RUN).with(Flag.SELECT, models));
    Workspace workspace = building.workspace();
    RunRecord run =
        Runner.run(
            workspace,
            RunCommand.request(building, workspace, Command.RUN)
                .with(Option.ANEW)
                .with(Option.NO_REUSE));
    if (!run.status().succeeded()) {
      context.errors().print(building.report(run).troubles());
      return report(context, first);
    }
    List<Erasure> second = Forgetting.erase(context.workspace(), requests, plan -> {});
    if (context.wantsJson()) {
      context
          .output()
          .printJson(Shown.all(Stream.concat(first.stream(), second.stream()).toList()));
      return exitCode(second);
    }
    context.tell(ErasureReport.rebuilt(first, run, second));
    return report(context, second);
  }

  private static List<String> toRebuild(Context context, List<Erasure> erasures) {
    return context.arguments().has(Flag.REBUILD)
        ? Rebuilding.selectors(context.workspace(), erasures)
        : List.of();
  }

  /**
   * Finishes an interrupted erasure on the way to another command, whose output it leaves alone.
   */
  static void finishFirst(Context context) {
    for (Erasure erasure : Forgetting.resume(context.workspace())) {
      context.errors().print(Line.of("Finished an erasure that was interrupted."));
      context.errors().print(ErasureReport.outcome(erasure));
    }
  }

  private static ExitCode resume(Context context) {
    List<Erasure> finished = Forgetting.resume(context.workspace());
    if (finished.isEmpty() && !context.wantsJson()) {
      context.tell(List.of(Line.of("No erasure is unfinished.")));
    }
    finished.forEach(erasure -> showPlan(context, erasure));
    return report(context, finished);
  }

  private static ExitCode receipts(Context context) {
    List<Erasure> erasures = Forgetting.list(context.workspace());
    if (context.wantsJson()) {
      context.output().printJson(Shown.all(erasures));
    } else {
      context
          .output()
          .print(
              erasures.isEmpty()
                  ? List.of(Line.of("Nobody has been forgotten."))
                  : ErasureReport.list(erasures, context.output().width()));
    }
    return ExitCode.DONE;
  }

  private static void showPlan(Context context, Erasure plan) {
    if (!context.wantsJson()) {
      context.tell(ErasureReport.plan(plan, context.output().width()));
    }
  }

  private static ExitCode report(Context context, List<Erasure> erasures) {
    if (context.wantsJson()) {
      context.output().printJson(Shown.all(erasures));
    } else {
      erasures.forEach(erasure -> context.output().print(ErasureReport.outcome(erasure)));
    }
    return exitCode(erasures);
  }

  private static ExitCode exitCode(List<Erasure> erasures) {
    return erasures.stream().allMatch(Erasure::isComplete)
        ? ExitCode.DONE
        : ExitCode.HELD_OR_FAILED;
  }

  private static List<Request> requests(Context context) {
    Arguments arguments = context.arguments();
    Map<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String word : arguments.operands()) {
      String[] parts = word.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw misuse("Each person is named as SUBJECT=VALUE.");
      }
      List<String> given = parts[1].equals(STANDARD_INPUT) ? lines(context) : List.of(parts[1]);
      if (given.isEmpty() || given.stream().anyMatch(String::isBlank)) {
        throw misuse("The value of '" + parts[0] + "' is empty.");
      }
      values.computeIfAbsent(parts[0], any -> new ArrayList<>()).addAll(given);
    }
    if (values.isEmpty()) {
      throw misuse("'weir forget' needs a SUBJECT=VALUE.");
    }
    if (values.values().stream().mapToInt(List::size).sum() > MOST_VALUES) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED,
              "'weir forget' takes at most %d values at a time.",
              MOST_VALUES)
          .withHint("Give them in several calls.")
          .toException();
    }
    List<String> columns =
        arguments.values(Flag.COLUMNS).stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(String::strip)
            .distinct()
            .toList();
    if (columns.contains("")) {
      throw misuse("--columns has an empty name.");
    }
    return values.entrySet().stream()
        .map(
            each ->
                new Request(
                    each.getKey(),
                    each.getValue(),
                    columns,
                    arguments.value(Flag.REASON).orElse("")))
        .toList();
  }

  private static List<String> lines(Context context) {
    try {
      return new String(context.invocation().input().readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank())
          .toList();
    } catch (IOException failure) {
      throw Problem.of(
              ErrorCode.UNREADABLE_FILE, "Cannot read standard input: %s", failure.getMessage())
          .toException(failure);
    }
  }

  private static WeirException misuse(String message) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "%s", message)
        .withHint(
            "For example: weir forget customer=ann@example.com. With customer=- the values are read from standard input, one on each line.")
        .toException();
  }
}
