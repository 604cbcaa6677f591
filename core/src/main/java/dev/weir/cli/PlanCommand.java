package dev.weir.cli;

import dev.weir.base.NodeKind;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Table;
import dev.weir.cli.view.Table.Column;
import dev.weir.cli.view.Words;
import dev.weir.ops.Forecast;
import dev.weir.plan.Command;
import dev.weir.plan.RunRequest;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code weir plan}. */
final class PlanCommand {
  private PlanCommand() {}

  static ExitCode execute(Context context) {
    Workspace workspace = context.workspace();
    RunRequest request = RunCommand.request(context, workspace, Command.BUILD);
    List<Forecast.Entry> entries = Forecast.of(workspace, request);
    if (context.wantsJson()) {
      context.output().printJson(entries);
    } else if (entries.isEmpty()) {
      context.output().print(Line.of("There is nothing to build."));
    } else {
      context.output().print(table(entries).lines(context.output().width()));
      for (Forecast.Entry entry : entries) {
        if (!entry.effects().isEmpty()) {
          context
              .output()
              .print(List.of(Line.EMPTY, Line.of(Style.STRONG, entry.name()).then(" was edited:")));
          context
              .output()
              .print(
                  Line.prose(String.join("\n", entry.effects())).stream()
                      .map(Line::indented)
                      .toList());
        }
      }
    }
    return ExitCode.DONE;
  }

  private static Table table(List<Forecast.Entry> entries) {
    Table table =
        new Table(
            List.of(
                Column.left("node"),
                Column.left("kind"),
                Column.left("action"),
                Column.left("why")));
    Map<String, Integer> testsByAction = new TreeMap<>();
    for (Forecast.Entry entry : entries) {
      if (entry.kind() == NodeKind.TEST) {
        testsByAction.merge(Words.of(entry.action()), 1, Integer::sum);
      } else {
        table.addTexts(
            entry.name(), Words.of(entry.kind()), Words.of(entry.action()), entry.reason());
      }
    }
    testsByAction.forEach(
        (action, count) -> table.addTexts(Words.count(count, "test"), "test", action, ""));
    return table;
  }
}
