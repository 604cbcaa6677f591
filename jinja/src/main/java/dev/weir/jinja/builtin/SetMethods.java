package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.util.List;
import java.util.Set;

/** The methods of set. */
final class SetMethods {
  static final Set<String> NAMES =
      Set.of(
          "add",
          "clear",
          "copy",
          "difference",
          "difference_update",
          "discard",
          "intersection",
          "intersection_update",
          "isdisjoint",
          "issubset",
          "issuperset",
          "pop",
          "remove",
          "symmetric_difference",
          "symmetric_difference_update",
          "union",
          "update");

  private SetMethods() {}

  static Object call(ValueSet set, String name, Arguments arguments) {
    return switch (name) {
      case "copy" -> arguments.none(name, new ValueSet(set.elements()));
      case "issubset" -> set.within(other(name, arguments));
      case "issuperset" -> other(name, arguments).within(set);
      case "isdisjoint" -> set.within(set.minus(other(name, arguments)));
      case "union", "intersection", "difference", "symmetric_difference" ->
          combine(set, name, arguments);
      case "pop" -> {
        if (!arguments.none(name, set).truthy()) {
          throw new TemplateException("pop from an empty set");
        }
        Object first = set.elements().get(0);
        set.remove(first);
        yield first;
      }
      default -> {
        change(set, name, arguments);
        yield None.NONE;
      }
    };
  }

  private static void change(ValueSet set, String name, Arguments arguments) {
    switch (name) {
      case "add" -> set.add(arguments.only(name, "element"));
      case "discard" -> set.remove(arguments.only(name, "element"));
      case "remove" -> {
        Object element = arguments.only(name, "element");
        if (!set.remove(element)) {
          throw DictMethods.missing(element);
        }
      }
      case "clear" -> set.assign(arguments.none(name, new ValueSet(List.of())));
      case "update" -> set.assign(combine(set, "union", arguments));
      default -> set.assign(combine(set, name.replace("_update", ""), arguments));
    }
  }

  private static ValueSet other(String name, Arguments arguments) {
    return new ValueSet(Values.list(arguments.only(name, "other")));
  }

  private static ValueSet combine(ValueSet set, String name, Arguments arguments) {
    arguments.skip(arguments.positional().size()).bind(name);
    ValueSet result = new ValueSet(set.elements());
    for (Object argument : arguments.positional()) {
      ValueSet other = new ValueSet(Values.list(argument));
      result =
          switch (name) {
            case "union" -> union(result, other);
            case "intersection" -> result.minus(result.minus(other));
            case "difference" -> result.minus(other);
            default -> union(result.minus(other), other.minus(result));
          };
    }
    return result;
  }

  private static ValueSet union(ValueSet left, ValueSet right) {
    List<Object> elements = left.elements();
    elements.addAll(right.elements());
    return new ValueSet(elements);
  }
}
