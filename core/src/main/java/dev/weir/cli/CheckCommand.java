package dev.weir.cli;

import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.ops.readiness.Gap;
import dev.weir.ops.readiness.Readiness;
import dev.weir.run.Workspace;
import java.util.List;

/** {@code weir check}. */
final class CheckCommand {
  private static final int MOST_SHOWN = 15;

  private CheckCommand() {}

  private record Report(boolean ready, List<Gap> gaps) {}

  static ExitCode execute(Context context) {
    Workspace workspace = context.workspace();
    List<Gap> gaps = Readiness.gaps(workspace);
    if (context.wantsJson()) {
      context.output().printJson(new Report(gaps.isEmpty(), gaps));
    } else if (gaps.isEmpty()) {
      context.tell(List.of(Line.of(Style.GOOD, "Ready").then(": nothing is missing.")));
    } else {
      show(gaps, context.output());
    }
    boolean strict =
        WarningRules.of(context.arguments(), workspace.settings()::projectFlag)
            .failsWarningChecks();
    return gaps.stream().anyMatch(gap -> strict || gap.kind() == Gap.Kind.LITERAL_SECRET)
        ? ExitCode.HELD_OR_FAILED
        : ExitCode.DONE;
  }

  private static void show(List<Gap> gaps, Screen output) {
    for (Gap.Kind kind : Gap.Kind.values()) {
      List<Gap> found = gaps.stream().filter(gap -> gap.kind() == kind).toList();
      if (found.isEmpty()) {
        continue;
      }
      output.print(
          Line.of(
              kind == Gap.Kind.LITERAL_SECRET ? Style.BAD : Style.WARNING,
              kind.title() + ": " + found.size()));
      found.stream()
          .limit(MOST_SHOWN)
          .forEach(
              gap ->
                  output.print(
                      Line.of("  " + gap.subject() + "  ")
                          .then(Style.FAINT, gap.location().toString())));
      if (found.size() > MOST_SHOWN) {
        output.print(Line.of("  and " + (found.size() - MOST_SHOWN) + " more, which --json lists"));
      }
      output.print(List.of(Line.of("  " + kind.advice()), Line.EMPTY));
    }
    output.print(Line.of(Words.count(gaps.size(), "gap") + "."));
  }
}
