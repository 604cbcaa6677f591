package dev.weir.project.context;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.template.Templates;
import dev.weir.project.yaml.Yaml;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** dbt's {@code config}: called to set values while parsing, and read while compiling. */
record ConfigObject(Definition node, Phase phase) implements Callable {
  @Override
  public Object call(Arguments arguments) {
    Dict values =
        arguments.positional().isEmpty()
            ? Dict.of(arguments.keywords())
            : arguments.bind("config", "values").dict("values");
    return set(values, arguments);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "get", "require", "meta_get", "meta_require" ->
          (Callable) arguments -> read(name, arguments);
      case "set" ->
          (Callable)
              arguments -> {
                Parameters parameters = arguments.bind("config.set", "name", "value");
                return set(
                    new Dict().put(parameters.text("name"), parameters.get("value")), arguments);
              };
      default -> null;
    };
  }

  private String set(Dict values, Arguments call) {
    phase.configure(
        Yaml.of(
                "config",
                Values.toJava(values),
                Templates.location(call.position(), node.origin().location()))
            .entries());
    return "";
  }

  private Object read(String method, Arguments arguments) {
    if (!phase.executes()) {
      return "";
    }
    Parameters parameters = arguments.bind("config." + method, "name", "default", "validator");
    String key = parameters.text("name");
    Config config = node.config();
    Optional<Yaml> value = method.startsWith("meta_") ? config.meta(key) : config.find(key);
    if (value.isEmpty() && method.endsWith("require")) {
      throw new TemplateException("The config '" + key + "' is required, and is not set.");
    }
    return value.isPresent()
        ? Values.from(value.get().plain())
        : parameters.get("default", None.NONE);
  }
}
