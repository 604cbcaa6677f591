package dev.weir.project.context;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import org.jspecify.annotations.Nullable;

/** {@code ref} or {@code source}: a function, through which packages also reach dbt's config. */
record Resolver(Callable function, ProjectContext project) implements Callable {
  @Override
  public Object call(Arguments arguments) {
    return function.call(arguments);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("config") ? project.configuration() : null;
  }
}
