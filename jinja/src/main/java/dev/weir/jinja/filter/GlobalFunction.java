package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.DictMethods;
import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Namespace;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Range;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that every template can call, unless the host gives their names a meaning. */
public enum GlobalFunction implements Callable {
  RANGE,
  DICT,
  NAMESPACE,
  CYCLER,
  JOINER;

  public static @Nullable GlobalFunction named(String name) {
    return switch (name) {
      case "range" -> RANGE;
      case "dict" -> DICT;
      case "namespace" -> NAMESPACE;
      case "cycler" -> CYCLER;
      case "joiner" -> JOINER;
      default -> null;
    };
  }

  @Override
  public Object call(Arguments arguments) {
    return switch (this) {
      case RANGE -> range(arguments);
      case DICT -> DictMethods.construct("dict", arguments);
      case NAMESPACE -> new Namespace(DictMethods.construct("namespace", arguments));
      case CYCLER -> new Cycler(arguments.positional());
      case JOINER -> new Joiner(arguments.bind("joiner", "sep").get("sep", ", "));
    };
  }

  @Override
  public @Nullable Object attribute(String name) {
    return this == DICT && name.equals("fromkeys") ? Members.attribute(new Dict(), name) : null;
  }

  private static Range range(Arguments arguments) {
    if (arguments.positional().size() < 2) {
      return new Range(0, arguments.bind("range", "stop").integer("stop"), 1);
    }
    Parameters parameters = arguments.bind("range", "start", "stop", "step");
    return new Range(
        parameters.integer("start"), parameters.integer("stop"), parameters.integer("step", 1));
  }

  private static final class Joiner implements Callable {
    private final Object separator;
    private boolean used;

    Joiner(Object separator) {
      this.separator = separator;
    }

    @Override
    public Object call(Arguments arguments) {
      Object result = arguments.none("joiner", used ? separator : "");
      used = true;
      return result;
    }
  }

  private static final class Cycler implements TemplateObject {
    private final List<Object> items;
    private int position;

    Cycler(List<Object> items) {
      if (items.isEmpty()) {
        throw new TemplateException("cycler() needs at least one item");
      }
      this.items = items;
    }

    @Override
    public @Nullable Object attribute(String name) {
      return switch (name) {
        case "current" -> items.get(position);
        case "next" ->
            (Callable) arguments -> moveTo(position + 1, arguments.none(name, items.get(position)));
        case "reset" -> (Callable) arguments -> moveTo(0, arguments.none(name, None.NONE));
        default -> null;
      };
    }

    private Object moveTo(int place, Object result) {
      position = place % items.size();
      return result;
    }

    @Override
    public String typeName() {
      return "Cycler";
    }
  }
}
