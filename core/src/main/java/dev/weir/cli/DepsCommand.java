package dev.weir.cli;

import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Table;
import dev.weir.cli.view.Words;
import dev.weir.project.packages.Addition;
import dev.weir.project.packages.Deps;
import dev.weir.project.settings.BareProject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code weir deps}. */
final class DepsCommand {
  private static final Map<Flag, Deps.Option> SWITCHES =
      Map.of(
          Flag.UPGRADE, Deps.Option.UPGRADE,
          Flag.LOCK, Deps.Option.LOCK_ONLY,
          Flag.NO_VERSION_CHECK, Deps.Option.ANY_DBT_VERSION);

  private DepsCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    String source = arguments.choice(Flag.SOURCE, List.of("hub", "git", "local"));
    Deps.Request request =
        new Deps.Request(
            SWITCHES.keySet().stream()
                .filter(arguments::has)
                .map(SWITCHES::get)
                .collect(Collectors.toSet()),
            arguments.value(Flag.ADD_PACKAGE).map(text -> new Addition(source, text)));
    Deps.Result result =
        new Deps(new BareProject(context.options()), request, context.remarks())
            .install(context.invocation().cancellation());
    if (context.wantsJson()) {
      context.output().printJson(result);
    } else if (result.packages().isEmpty()) {
      context.tell(List.of(Line.of("The project lists no packages.")));
    } else {
      Table table = new Table(List.of(Table.Column.whole("package"), Table.Column.left("from")));
      result.packages().forEach(each -> table.addTexts(each.name(), each.origin()));
      context.tell(table.lines(context.output().width()));
      String done = arguments.has(Flag.LOCK) ? "Resolved " : "Installed ";
      String lock =
          result.locked() ? ", and wrote package-lock.yml." : " as package-lock.yml says.";
      context.tell(
          List.of(
              Line.EMPTY, Line.of(done + Words.count(result.packages().size(), "package") + lock)));
    }
    return ExitCode.DONE;
  }
}
