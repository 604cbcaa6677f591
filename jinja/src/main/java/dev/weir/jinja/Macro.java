package dev.weir.jinja;

import dev.weir.jinja.syntax.Expression;
import dev.weir.jinja.syntax.Statement;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.MacroCall;
import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A macro, or the body of a call block, with the variables and globals that it sees. */
final class Macro implements Callable {
  static final String CALLER = "caller";

  private final Statement.Macro definition;
  private final Evaluator evaluator;
  private final @Nullable Scope closure;

  Macro(Statement.Macro definition, Evaluator evaluator, @Nullable Scope closure) {
    this.definition = definition;
    this.evaluator = evaluator;
    this.closure = closure;
  }

  @Override
  public Object call(Arguments arguments) {
    Scope scope = new Scope(closure);
    List<Statement.Parameter> omitted = bind(arguments, scope);
    Run run = evaluator.run();
    run.enter(new MacroCall(definition.name(), arguments.position()));
    // A return in the body of a call block ends the macro that called the body.
    boolean returns = !definition.name().equals(CALLER);
    try {
      for (Statement.Parameter parameter : omitted) {
        Expression fallback = parameter.fallback();
        if (fallback != null) {
          scope.set(parameter.name(), evaluator.evaluate(fallback, scope));
        }
      }
      Executor executor = new Executor(evaluator, new Output(run.environment().limits()));
      return returns
          ? executor.macroBody(definition.body().statements(), scope)
          : executor.text(definition.body().statements(), scope);
    } catch (Return early) {
      if (returns) {
        return early.value();
      }
      throw early;
    } finally {
      run.leave();
    }
  }

  /** Sets the parameters in the scope, and gives those that the call left out. */
  private List<Statement.Parameter> bind(Arguments arguments, Scope scope) {
    List<Object> positional = arguments.positional();
    Map<String, Object> keywords = new LinkedHashMap<>(arguments.keywords());
    List<Statement.Parameter> parameters = definition.parameters();
    List<Statement.Parameter> omitted = new ArrayList<>();
    for (int index = 0; index < parameters.size(); index++) {
      String name = parameters.get(index).name();
      Object value = index < positional.size() ? positional.get(index) : keywords.remove(name);
      if (value == null) {
        omitted.add(parameters.get(index));
      }
      scope.set(
          name, value != null ? value : new Undefined("parameter '" + name + "' was not provided"));
    }
    if (takes(CALLER, definition.body().usesCaller())) {
      Object caller = keywords.remove(CALLER);
      scope.set(CALLER, caller != null ? caller : new Undefined("No caller defined"));
    }
    if (takes("kwargs", definition.body().usesKwargs())) {
      scope.set("kwargs", Dict.of(keywords));
    } else if (!keywords.isEmpty()) {
      String name = keywords.keySet().iterator().next();
      throw refusal(
          arguments,
          (declares(name) ? "got multiple values for argument '" : "takes no keyword argument '")
              + name
              + "'");
    }
    if (takes("varargs", definition.body().usesVarargs())) {
      scope.set(
          "varargs",
          new Tuple(
              positional.subList(
                  Math.min(parameters.size(), positional.size()), positional.size())));
    } else if (positional.size() > parameters.size()) {
      throw refusal(arguments, "takes not more than " + parameters.size() + " argument(s)");
    }
    return omitted;
  }

  private boolean takes(String special, boolean mentioned) {
    return mentioned && !declares(special);
  }

  private boolean declares(String name) {
    return parameterNames().contains(name);
  }

  private List<String> parameterNames() {
    return Statement.Parameter.names(definition.parameters());
  }

  /** A fault of the call, or of the definition if it was the host that called. */
  private RuntimeException refusal(Arguments arguments, String fault) {
    TemplateException refusal = new TemplateException("macro '" + definition.name() + "' " + fault);
    return arguments.position().equals(Position.UNKNOWN)
        ? evaluator.locate(refusal, definition.line())
        : refusal;
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "name" -> definition.name();
      case "arguments" -> new Tuple(parameterNames());
      case "catch_kwargs" -> takes("kwargs", definition.body().usesKwargs());
      case "catch_varargs" -> takes("varargs", definition.body().usesVarargs());
      case CALLER -> definition.body().usesCaller();
      default -> null;
    };
  }

  @Override
  public String typeName() {
    return "Macro";
  }

  @Override
  public String repr() {
    return "<Macro '" + definition.name() + "'>";
  }
}
