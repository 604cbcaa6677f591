package dev.weir.project.template;

import dev.weir.jinja.Globals;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import org.jspecify.annotations.Nullable;

/** An object whose members are made when a template asks for them. It has a dict's {@code get}. */
public record Namespace(String typeName, Globals members) implements TemplateObject {
  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("get") ? getter(members) : members.resolve(name);
  }

  /** A dict's {@code get} over some members. */
  public static Callable getter(Globals members) {
    return arguments -> {
      Parameters parameters = arguments.bind("get", "key", "default");
      Object member = members.resolve(parameters.text("key"));
      return member != null ? member : parameters.get("default", None.NONE);
    };
  }
}
