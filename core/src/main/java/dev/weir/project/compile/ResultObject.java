package dev.weir.project.compile;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.project.template.Namespace;
import org.jspecify.annotations.Nullable;

/**
 * One of the objects in a run hook's {@code results}.
 *
 * @param mapping what its {@code to_dict()} gives: plain values, with times as text
 */
record ResultObject(String typeName, Dict attributes, Dict mapping) implements TemplateObject {
  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "to_dict" -> (Callable) arguments -> mapping;
      case "get" -> Namespace.getter(attributes::get);
      default -> attributes.get(name);
    };
  }
}
