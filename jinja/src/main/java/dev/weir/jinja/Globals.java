package dev.weir.jinja;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a template sees besides its own and Jinja's. */
@FunctionalInterface
public interface Globals {
  Globals EMPTY = of(Map.of());

  /** The template value of a name, or null. It is asked at each use, so it may be lazy. */
  @Nullable Object resolve(String name);

  /** Globals whose values are already template values. */
  static Globals of(Map<String, ?> values) {
    return values::get;
  }
}
