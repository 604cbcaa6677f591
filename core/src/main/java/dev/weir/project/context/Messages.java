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
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.Templates;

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

  /** A member of {@code exceptions}. */
  Callable exception(String name) {
    return switch (name) {
      case "warn" -> this::warn;
      case "raise_compiler_error", "raise_not_implemented", "raise_database_error" ->
          arguments -> {
            throw new TemplateException(Values.str(arguments.bind(name, "msg", "node").get("msg")));
          };
      default -> throw NotSupported.feature("exceptions." + name, null);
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
