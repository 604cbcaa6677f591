package dev.weir.project.template;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Values;
import dev.weir.project.yaml.Yaml;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * dbt's {@code var()}.
 *
 * @param reader turns a variable as written into the value that the template gets
 */
public record Vars(Map<String, Yaml> values, Function<Yaml, Object> reader, Missing missing)
    implements Callable {

  /** What a variable with no value and no default does. */
  public enum Missing {
    FAILS,
    /** So a model that needs {@code --vars} does not stop the others from being parsed. */
    IS_NONE
  }

  /** The variables of a YAML file, which come as they were written. */
  public static Vars plain(Map<String, Yaml> values) {
    return new Vars(values, value -> Values.from(value.plain()), Missing.FAILS);
  }

  @Override
  public Object call(Arguments arguments) {
    Parameters parameters = arguments.bind("var", "var_name", "default");
    String name = parameters.text("var_name");
    Yaml value = values.get(name);
    if (value != null) {
      return reader.apply(value);
    }
    if (parameters.given("default") != null) {
      return parameters.get("default", None.NONE);
    }
    Optional<String> standIn = TimeVariables.standIn(name);
    if (missing == Missing.IS_NONE && standIn.isPresent()) {
      return standIn.get();
    }
    if (missing == Missing.IS_NONE) {
      return None.NONE;
    }
    throw Problem.of(ErrorCode.TEMPLATE_ERROR, "The variable '%s' has no value.", name)
        .withHint(
            standIn.isPresent()
                ? TimeVariables.hint(name)
                : "Give it a default, or set it with --vars. Models also see the project's 'vars'.")
        .suggesting(name, values.keySet())
        .toException();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("has_var")
        ? (Callable) arguments -> values.containsKey(Values.str(arguments.only(name, "var_name")))
        : null;
  }
}
