package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Range;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.util.List;

/** A method of a built-in value, bound to that value. */
public final class Method implements Callable {
  private final Object owner;
  private final String name;

  Method(Object owner, String name) {
    this.owner = owner;
    this.name = name;
  }

  static boolean exists(Object owner, String name) {
    if (owner instanceof String) {
      return StringMethods.NAMES.contains(name);
    } else if (owner instanceof Dict) {
      return DictMethods.NAMES.contains(name);
    } else if (owner instanceof List) {
      return ListMethods.READING.contains(name) || ListMethods.CHANGING.contains(name);
    } else if (owner instanceof Tuple || owner instanceof Range) {
      return ListMethods.READING.contains(name);
    }
    return owner instanceof ValueSet && SetMethods.NAMES.contains(name);
  }

  /** A value whose size measures the work of a call that gave the result; None if it was slight. */
  public Object work(Arguments arguments, Object result) {
    if (owner instanceof String text) {
      return result instanceof String made && made.length() > text.length() ? made : text;
    }
    return switch (name) {
      case "append", "add", "get", "setdefault", "pop", "keys", "values", "items" -> None.NONE;
      case "extend", "update", "fromkeys" ->
          arguments.positional().isEmpty() ? None.NONE : arguments.positional().get(0);
      default -> owner;
    };
  }

  @Override
  public Object call(Arguments arguments) {
    if (owner instanceof String text) {
      return StringMethods.call(text, name, arguments);
    } else if (owner instanceof Dict dict) {
      return DictMethods.call(dict, name, arguments);
    } else if (owner instanceof ValueSet set) {
      return SetMethods.call(set, name, arguments);
    }
    return ListMethods.call(owner, name, arguments);
  }

  @Override
  public String repr() {
    return "<built-in method " + name + " of " + Values.typeName(owner) + " object>";
  }
}
