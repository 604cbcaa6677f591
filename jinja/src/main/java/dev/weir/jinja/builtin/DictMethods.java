package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The constructor and methods of dict. */
public final class DictMethods {
  static final Set<String> NAMES =
      Set.of(
          "clear",
          "copy",
          "fromkeys",
          "get",
          "items",
          "keys",
          "pop",
          "popitem",
          "setdefault",
          "update",
          "values");

  private DictMethods() {}

  /** Python's {@code dict(source, **keywords)}, where the source is a mapping or pairs. */
  public static Dict construct(String function, Arguments arguments) {
    Object source =
        Arguments.of(arguments.positional(), Map.of())
            .bind(function, "source")
            .get("source", List.of());
    if (source instanceof Undefined undefined) {
      throw undefined.failure();
    }
    Dict dict = new Dict();
    Dict mapping = Values.mapping(source);
    if (mapping != null) {
      dict.putAll(mapping);
    } else if (source instanceof TemplateObject object
        && object.attribute("keys") instanceof Callable keys) {
      // As in Python, what has keys() is read by key, though a loop over it gives its values.
      for (Object key : Values.list(keys.call(Arguments.of()))) {
        dict.put(key, Members.item(source, key));
      }
    } else {
      for (Object pair : Values.list(source)) {
        List<Object> parts = Values.unpack(pair, 2);
        dict.put(parts.get(0), parts.get(1));
      }
    }
    return dict.putAll(Dict.of(arguments.keywords()));
  }

  static Object call(Dict dict, String name, Arguments arguments) {
    return switch (name) {
      case "keys" -> arguments.none(name, new DictView(dict, DictView.Part.KEYS));
      case "values" -> arguments.none(name, new DictView(dict, DictView.Part.VALUES));
      case "items" -> arguments.none(name, new DictView(dict, DictView.Part.ITEMS));
      case "copy" -> arguments.none(name, new Dict().putAll(dict));
      case "update" -> {
        dict.putAll(construct(name, arguments));
        yield None.NONE;
      }
      case "clear" -> {
        arguments.none(name, dict).clear();
        yield None.NONE;
      }
      case "popitem" -> popItem(arguments.none(name, dict));
      case "fromkeys" -> fromKeys(arguments.bind(name, "iterable", "value"));
      default -> lookUp(dict, name, arguments.bind(name, "key", "default"));
    };
  }

  private static Object lookUp(Dict dict, String name, Parameters parameters) {
    Object key = parameters.get("key");
    Object found = name.equals("pop") ? dict.remove(key) : dict.get(key);
    if (found != null) {
      return found;
    } else if (name.equals("pop") && parameters.given("default") == null) {
      throw missing(key);
    }
    Object fallback = parameters.get("default", None.NONE);
    if (name.equals("setdefault")) {
      dict.put(key, fallback);
    }
    return fallback;
  }

  static TemplateException missing(Object key) {
    return new TemplateException("there is no key " + Values.repr(key));
  }

  private static Object popItem(Dict dict) {
    if (dict.size() == 0) {
      throw new TemplateException("popitem(): dictionary is empty");
    }
    Object key = dict.keys().get(dict.size() - 1);
    return Tuple.of(key, Objects.requireNonNull(dict.remove(key)));
  }

  private static Dict fromKeys(Parameters parameters) {
    Dict dict = new Dict();
    for (Object key : parameters.list("iterable")) {
      dict.put(key, parameters.get("value", None.NONE));
    }
    return dict;
  }
}
