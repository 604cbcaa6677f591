package dev.weir.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Table;
import dev.weir.cli.view.Words;
import dev.weir.ops.Previews;
import dev.weir.project.select.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code weir show}. */
final class ShowCommand {
  private static final int USUAL_LIMIT = 5;

  /** dbt's form. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Records(@Nullable String node, JsonNode show) {}

  private ShowCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    boolean asJson = arguments.choice(Flag.OUTPUT, List.of("text", "json")).equals("json");
    List<Previews.Shown> previews = previews(context);
    List<Records> records =
        previews.stream().map(shown -> new Records(shown.node(), shown.records())).toList();
    Screen output = context.output();
    if (context.wantsJson()) {
      output.printJson(records);
    } else if (asJson) {
      records.forEach(output::printJson);
    } else {
      for (Previews.Shown shown : previews) {
        if (shown.node() != null) {
          output.print(Line.of(Style.STRONG, shown.node()));
        }
        output.print(Table.of(shown.rows()).bands(output.width()));
        int count = shown.rows().values().size();
        String more = count == limit(arguments) ? ", the limit; --limit changes it" : "";
        output.print(Line.of(Style.FAINT, "(" + Words.count(count, "row") + more + ")"));
      }
    }
    return ExitCode.DONE;
  }

  private static List<Previews.Shown> previews(Context context) {
    Arguments arguments = context.arguments();
    boolean selects = arguments.has(Flag.SELECT) || arguments.has(Flag.SELECTOR);
    if (selects == arguments.has(Flag.INLINE)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'weir show' needs either --select or --inline.")
          .withHint("For example: weir show --select orders")
          .toException();
    }
    // A model's tests are shown only if they are named.
    Selector selector = Selections.selector(arguments.with(Flag.INDIRECT_SELECTION, "empty"));
    return selects
        ? Previews.ofNodes(context.workspace(), selector, limit(arguments))
        : List.of(
            Previews.inline(
                context.workspace(), arguments.value(Flag.INLINE).orElseThrow(), limit(arguments)));
  }

  private static int limit(Arguments arguments) {
    String text = arguments.value(Flag.LIMIT).orElse(String.valueOf(USUAL_LIMIT));
    if (!text.matches("-1|[0-9]{1,9}")) {
      throw Arguments.invalid(Flag.LIMIT, text, "a number of rows, or -1 for all").toException();
    }
    return Integer.parseInt(text);
  }
}
