package dev.weir.project.template;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.jinja.Environment;
import dev.weir.jinja.Template;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.MacroCall;
import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** How dbt sets Jinja up, and how a fault in a template becomes a {@link Problem}. */
public final class Templates {
  /** The files of Weir's own macros have names that start so. */
  public static final String BUILT_IN_PREFIX = "<weir>/";

  private static final int SHOWN_CALLS = 12;

  /** For compiling, and for the values of YAML files. */
  public static final Environment STRICT =
      Environment.DEFAULT.withFilters(
          Map.of(
              "as_text", arguments -> Values.str(arguments.only("as_text", "value")),
              "as_bool", conversion("as_bool", Boolean.class),
              "as_number", conversion("as_number", Number.class),
              "as_native", conversion("as_native", Object.class),
              "is_list", arguments -> arguments.only("is_list", "value") instanceof List));

  /** For parsing, when results of queries do not exist yet and any use of them must pass. */
  public static final Environment LENIENT = STRICT.withUndefineds(Environment.Undefineds.LENIENT);

  private Templates() {}

  private static Callable conversion(String filter, Class<?> type) {
    return arguments -> {
      Object value = arguments.only(filter, "value");
      return value instanceof String text
          ? Template.literal(text).filter(type::isInstance).orElse(text)
          : value;
    };
  }

  public static Position position(Location location) {
    return new Position(location.file(), Math.max(1, location.line()));
  }

  /** The place of a call, unless Weir itself made it. */
  public static Location location(Position position, Location fallback) {
    return position.equals(Position.UNKNOWN) || position.file().startsWith(BUILT_IN_PREFIX)
        ? fallback
        : new Location(position.file(), position.line());
  }

  /** Does work on the template at a place, and turns its faults into problems. */
  public static <T> T at(Location place, Supplier<T> work) {
    try {
      return work.get();
    } catch (TemplateException failure) {
      throw problem(failure, place).toException(failure);
    }
  }

  /** The fault at the innermost place that the user wrote, with the calls that led there. */
  public static Problem problem(TemplateException failure, Location place) {
    Problem problem;
    if (failure.getCause() instanceof WeirException carried) {
      problem = carried.problem();
    } else if (failure.kind() == TemplateException.Kind.HOST) {
      throw failure;
    } else {
      boolean limit = failure.kind() == TemplateException.Kind.LIMIT;
      ErrorCode code = limit ? ErrorCode.LIMIT_EXCEEDED : ErrorCode.TEMPLATE_ERROR;
      problem = Problem.of(code, "%s", failure.reason());
    }
    List<MacroCall> stack = failure.macroStack();
    Location caller = place;
    List<String> calls = new ArrayList<>();
    for (int index = stack.size() - 1; index >= 0; index--) {
      caller = location(stack.get(index).calledAt(), caller);
      if (index < SHOWN_CALLS || index == stack.size() - 1) {
        calls.add(0, "in the macro " + stack.get(index).macro() + ", called at " + caller);
      }
    }
    Location own = problem.location();
    return problem.at(own != null ? own : location(failure.position(), caller)).withDetails(calls);
  }
}
