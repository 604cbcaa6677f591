package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Jinja's built-in filters. */
public final class Filters {
  private static final Set<String> TEXT =
      Set.of(
          "capitalize",
          "center",
          "e",
          "escape",
          "filesizeformat",
          "forceescape",
          "format",
          "indent",
          "lower",
          "pprint",
          "replace",
          "safe",
          "string",
          "striptags",
          "title",
          "tojson",
          "trim",
          "truncate",
          "upper",
          "urlencode",
          "urlize",
          "wordcount",
          "wordwrap",
          "xmlattr");
  private static final Set<String> SEQUENCE =
      Set.of(
          "batch",
          "dictsort",
          "groupby",
          "items",
          "join",
          "list",
          "map",
          "max",
          "min",
          "random",
          "reject",
          "rejectattr",
          "reverse",
          "select",
          "selectattr",
          "slice",
          "sort",
          "sum",
          "unique");
  private static final Set<String> SIMPLE =
      Set.of(
          "abs", "attr", "count", "d", "default", "first", "float", "int", "last", "length",
          "round");

  private Filters() {}

  public static boolean exists(String name) {
    return SIMPLE.contains(name) || TEXT.contains(name) || SEQUENCE.contains(name);
  }

  public static Object apply(
      String name, Object value, Arguments arguments, FilterContext context) {
    if (SIMPLE.contains(name)) {
      return simple(name, value, arguments);
    } else if (!exists(name)) {
      throw new TemplateException("no filter named '" + name + "'");
    }
    context.charge(value);
    Object result =
        TEXT.contains(name)
            ? TextFilters.apply(name, value, arguments)
            : new SequenceFilters(context).apply(name, value, arguments);
    context.charge(result);
    return result;
  }

  private static Object simple(String name, Object value, Arguments arguments) {
    return switch (name) {
      case "default", "d" -> {
        Parameters parameters = arguments.bind(name, "default_value", "boolean");
        boolean missing =
            value instanceof Undefined || (parameters.flag("boolean") && !Values.truthy(value));
        yield missing ? parameters.get("default_value", "") : value;
      }
      case "length", "count" -> arguments.none(name, (long) Values.length(value));
      case "first" -> arguments.none(name, first(value));
      case "last" -> arguments.none(name, last(value));
      case "attr" -> Members.attributeOnly(value, arguments.bind(name, "name").text("name"));
      case "abs" -> arguments.none(name, NumberFilters.absolute(value));
      case "int" -> NumberFilters.toInteger(value, arguments.bind(name, "default", "base"));
      case "float" ->
          NumberFilters.toFloat(value, arguments.bind(name, "default").get("default", 0.0));
      default -> NumberFilters.round(value, arguments.bind(name, "precision", "method"));
    };
  }

  private static Object first(Object value) {
    Iterator<?> elements = Values.iterator(value);
    return elements.hasNext() ? elements.next() : noItem("first");
  }

  private static Object last(Object value) {
    if (value instanceof Generator) {
      throw new TemplateException("a generator has no last item; make a list of it with | list");
    }
    List<?> elements = value instanceof List<?> list ? list : Values.list(value);
    return elements.isEmpty() ? noItem("last") : elements.get(elements.size() - 1);
  }

  static Undefined noItem(String which) {
    return new Undefined("No " + which + " item, sequence was empty.");
  }
}
