package dev.weir.project.context;

import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Definition;
import dev.weir.project.template.Templates;
import dev.weir.project.yaml.Yaml;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * dbt's {@code config}: called to set values while parsing, and read while compiling.
 *
 * @param model gives the node's dictionary, whose config has dbt's defaults
 */
record ConfigObject(Definition node, Phase phase, Supplier<Object> model) implements Callable {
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
      case "persist_relation_docs" ->
          (Callable) arguments -> node.config().persistsDocs("relation");
      case "persist_column_docs" -> (Callable) arguments -> node.config().persistsDocs("columns");
      case "model" -> model.get();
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
    Object values =
        Objects.requireNonNullElseGet(phase.config(), () -> Members.item(model.get(), "config"));
    Object holder = method.startsWith("meta_") ? Members.item(values, "meta") : values;
    Object value = holder instanceof Dict dict ? dict.get(key) : null;
    if (value == null && method.endsWith("require")) {
      throw new TemplateException("The config '" + key + "' is required, and is not set.");
    }
    if (value != null && value != None.NONE && parameters.optional("validator") != null) {
      Values.callable(parameters.get("validator")).call(Arguments.of(value));
    }
    return value != null ? value : parameters.get("default", None.NONE);
  }
}
