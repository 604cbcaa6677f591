package dev.weir.jinja.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arguments matched to parameter names. Getters refuse a missing or mistyped argument. */
public final class Parameters {
  private final String function;
  private final String[] names;
  private final @Nullable Object[] values;

  Parameters(String function, String[] names, @Nullable Object[] values) {
    this.function = function;
    this.names = names;
    this.values = values;
  }

  /** The argument as given, even if it is {@code None}; null if it was left out. */
  public @Nullable Object given(String name) {
    for (int index = 0; index < names.length; index++) {
      if (names[index].equals(name)) {
        return values[index];
      }
    }
    throw new IllegalArgumentException(function + " has no parameter " + name);
  }

  /** The argument; null if it was left out or is {@code None}. */
  public @Nullable Object optional(String name) {
    Object value = given(name);
    return value == None.NONE ? null : value;
  }

  public Object get(String name) {
    Object value = given(name);
    if (value == null) {
      throw new TemplateException(function + "() is missing the argument '" + name + "'");
    }
    return value;
  }

  /** The argument as given, or the fallback if it was left out. */
  public Object get(String name, Object fallback) {
    Object value = given(name);
    return value == null ? fallback : value;
  }

  /** A required argument of the given Java type, described to the user as {@code expected}. */
  public <T> T get(String name, Class<T> type, String expected) {
    Object value = get(name);
    if (!type.isInstance(value)) {
      throw mistyped(name, expected);
    }
    return type.cast(value);
  }

  public String text(String name) {
    return get(name, String.class, "a string");
  }

  /** A string, or the fallback if the argument was left out or is {@code None}. */
  public String text(String name, String fallback) {
    return optional(name) == null ? fallback : text(name);
  }

  /** A string; null if the argument was left out or is {@code None}. */
  public @Nullable String optionalText(String name) {
    return optional(name) == null ? null : text(name);
  }

  public long integer(String name) {
    if (get(name) instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return get(name, Long.class, "an integer of at most 64 bits");
  }

  /** An integer, or the fallback if the argument was left out or is {@code None}. */
  public long integer(String name, long fallback) {
    return optional(name) == null ? fallback : integer(name);
  }

  /** Whether the argument was given and is true in Python's sense. */
  public boolean flag(String name) {
    return Values.truthy(get(name, false));
  }

  /** The elements of a required argument that can be looped over. */
  public List<Object> list(String name) {
    return Values.list(get(name));
  }

  public Dict dict(String name) {
    Dict dict = Values.mapping(get(name));
    if (dict == null) {
      throw mistyped(name, "a dict");
    }
    return dict;
  }

  private TemplateException mistyped(String name, String expected) {
    Object value = get(name);
    if (value instanceof Undefined undefined) {
      return undefined.failure();
    }
    return new TemplateException(
        function + "() needs " + expected + " for '" + name + "', not " + Values.typeName(value));
  }
}
