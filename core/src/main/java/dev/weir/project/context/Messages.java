package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import dev.weir.project.template.Templates;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a template speaks to the user: {@code log}, {@code print} and {@code exceptions}. */
record Messages(Event.Listener listener, Location node) {
  /** As on dbt's terminal, only a message with {@code info=true} is shown. */
  Object log(Arguments arguments) {
    Parameters parameters = arguments.bind("log", "msg", "info");
    return parameters.flag("info") ? note(parameters.get("msg")) : "";
  }

  Object print(Arguments arguments) {
    return note(arguments.only("print", "msg"));
  }

  /** A member of {@code exceptions}. All but the warnings end the rendering. */
  @Nullable Callable exception(String name) {
    return switch (name) {
      case "warn" -> this::warn;
      case "raise_compiler_error",
          "raise_not_implemented",
          "raise_database_error",
          "raise_dependency_error",
          "raise_fail_fast_error" ->
          raising(name, "%s", "msg");
      case "relation_wrong_type" ->
          raising(
              name,
              "%s exists, and is no %s. Drop it, or use --full-refresh.",
              "relation",
              "expected_type");
      case "missing_relation" -> raising(name, "The relation %s does not exist.", "relation");
      case "missing_config" ->
          raising(name, "The config '%2$s' is required, and is not set.", "owner", "name");
      case "column_type_missing" ->
          raising(name, "These columns need a data_type: %s.", "column_names");
      case "raise_contract_error" ->
          raising(
              name,
              "The contract has the columns %s, and the query %s.",
              "yaml_columns",
              "sql_columns");
      default -> null;
    };
  }

  /** A function that fails with a message made of its arguments. It ignores a node given last. */
  private static Callable raising(String function, String message, String... names) {
    return arguments -> {
      String[] all =
          Stream.concat(Stream.of(names), Stream.of("node", "model")).toArray(String[]::new);
      Parameters parameters = arguments.bind(function, all);
      Object[] texts = Stream.of(names).map(name -> Values.str(parameters.get(name))).toArray();
      throw new TemplateException(message.formatted(texts));
    };
  }

  private Object warn(Arguments arguments) {
    String message = Values.str(arguments.bind("warn", "msg", "node").get("msg"));
    Location place = Templates.location(arguments.position(), node);
    listener.on(new Event.Warning(Problem.of(ErrorCode.TEMPLATE_ERROR, "%s", message).at(place)));
    return "";
  }

  private String note(Object message) {
    listener.on(new Event.Note(Values.str(message)));
    return "";
  }
}
