package dev.weir.cli;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Table;
import dev.weir.cli.view.Words;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Preview;
import dev.weir.engine.Session;
import dev.weir.ops.Queries;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** {@code weir sql}. */
final class SqlCommand {
  /** A table is held in memory to measure its columns. The other formats stream. */
  private static final int MOST_TABLE_ROWS = 10_000;

  /** DuckDB answers EXPLAIN with a drawing in the second of these. */
  private static final List<String> EXPLAIN_COLUMNS = List.of("explain_key", "explain_value");

  private SqlCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    String format = format(context);
    String statement = arguments.operand().orElseThrow();
    Workspace workspace = context.workspace();
    EngineKind engine = workspace.settings().options().flags().engine().orElse(EngineKind.DUCKDB);
    try (Queries queries =
        Queries.open(workspace, arguments.value(Flag.RUN).orElse(null), statement, engine)) {
      print(queries.session(), statement, format, context);
    }
    return ExitCode.DONE;
  }

  /** Prints a statement's rows in a {@link #format}. */
  static void print(Session session, String statement, String format, Context context) {
    if (format.equals("table")) {
      show(session.preview(statement, MOST_TABLE_ROWS), context.output());
    } else {
      export(session, statement, ExportFormat.valueOf(format.toUpperCase(Locale.ROOT)), context);
    }
  }

  static String format(Context context) {
    List<String> choices =
        context.wantsJson() ? List.of("json") : List.of("table", "csv", "json", "parquet", "arrow");
    String format = context.arguments().choice(Flag.FORMAT, choices);
    if (context.output().isTerminal() && (format.equals("parquet") || format.equals("arrow"))) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "A terminal cannot show %s.", format)
          .withHint("Send it to a file: add > result." + format)
          .toException();
    }
    return format;
  }

  private static void show(Preview preview, Screen output) {
    if (preview.rows().columns().equals(EXPLAIN_COLUMNS)) {
      preview
          .rows()
          .values()
          .forEach(row -> output.print(Line.paragraph(String.valueOf(row.get(1)))));
      return;
    }
    output.print(Table.of(preview.rows()).bands(output.width()));
    int shown = preview.rows().values().size();
    String count = Words.count(preview.total(), "row");
    output.print(
        shown == preview.total()
            ? Line.of(Style.FAINT, "(" + count + ")")
            : Line.of(Style.WARNING, "(the first " + Words.number(shown) + " of " + count)
                .then(Style.WARNING, "; --format csv gives them all)"));
  }

  private static void export(
      Session session, String statement, ExportFormat format, Context context) {
    try (OutputStream data = context.output().dataStream()) {
      session.export(statement, format, data);
    } catch (IOException | RuntimeException failure) {
      // If the output itself failed, that is the cause, and the command line reports it.
      if (context.invocation().output().failure().isEmpty()) {
        throw failure instanceof IOException checked
            ? new UncheckedIOException(checked)
            : (RuntimeException) failure;
      }
    }
  }
}
