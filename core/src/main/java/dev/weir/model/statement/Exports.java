package dev.weir.model.statement;

import dev.weir.base.Deferred;
import dev.weir.base.Sql;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs COPY ... TO, so that its files appear only if the run publishes.
 *
 * @param to the index of the word TO
 */
record Exports(Desk desk, Statement statement, int to) {
  TypedRows run(Consumer<Deferred> deferring) {
    if (to + 1 == statement.size()) {
      return desk.pass(statement);
    }
    int end =
        statement.has(to + 1, "(")
            ? Math.min(Tokens.closing(statement.tokens(), to + 1) + 1, statement.size())
            : statement.name(to + 1).map(DottedName::next).orElse(to + 2);
    String path = path(end);
    if (path.contains("://")
        || path.startsWith("~")
        || path.startsWith("/dev/")
        || path.equalsIgnoreCase("stdout")) {
      throw Desk.unsupported(
          "Writing to '" + path + "'",
          "Name a local file, by its full path or from the project's directory.");
    }
    StagedFiles.Output output = desk.scope().files().begin(path, existing(end));
    try {
      TypedRows result =
          statement
              .replace(statement.whole(), to + 1, end, Sql.literal(output.staged().toString()))
              .run(desk.scripting()::run);
      output.finish(desk.scripting());
      deferring.accept(output);
      return result;
    } catch (RuntimeException failure) {
      output.discard();
      throw failure;
    }
  }

  private String path(int end) {
    return statement
        .name(to + 1)
        .map(name -> String.join(".", name.parts()))
        .orElseGet(() -> desk.text(statement.part(to + 1, end)));
  }

  private StagedFiles.Existing existing(int options) {
    if (isOn("overwrite", options)) {
      return StagedFiles.Existing.REMOVED;
    }
    return isOn("overwrite_or_ignore", options) || isOn("append", options)
        ? StagedFiles.Existing.KEPT
        : StagedFiles.Existing.REFUSED;
  }

  private boolean isOn(String option, int options) {
    int index = statement.find(statement.skip(statement.skip(options, "with"), "("), option);
    if (index + 1 >= statement.size()) {
      return false;
    }
    Token value = statement.tokens().get(index + 1);
    return !Set.of("false", "0", "f")
        .contains(value.string().orElse(value.text()).toLowerCase(Locale.ROOT));
  }
}
