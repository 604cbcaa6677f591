package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.Sorting;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The methods of list, and those that tuple and range share with it. */
final class ListMethods {
  static final Set<String> READING = Set.of("count", "index");
  static final Set<String> CHANGING =
      Set.of("append", "clear", "copy", "extend", "insert", "pop", "remove", "reverse", "sort");

  private ListMethods() {}

  // A list among template values is a List<Object> by the contract of Values.
  @SuppressWarnings("unchecked")
  static Object call(Object owner, String name, Arguments arguments) {
    List<Object> list = owner instanceof List ? (List<Object>) owner : Values.list(owner);
    try {
      return switch (name) {
        case "copy" -> arguments.none(name, new ArrayList<>(list));
        case "count" -> count(list, arguments.only(name, "value"));
        case "index" -> (long) index(list, arguments.bind(name, "value", "start", "end"));
        case "pop" -> pop(list, arguments.bind(name, "index").integer("index", -1));
        default -> {
          change(list, name, arguments);
          Sizes.checkItems(list.size());
          yield None.NONE;
        }
      };
    } catch (UnsupportedOperationException readOnly) {
      throw new TemplateException("this list cannot be changed; make a copy with | list");
    }
  }

  private static void change(List<Object> list, String name, Arguments arguments) {
    switch (name) {
      case "append" -> list.add(arguments.only(name, "object"));
      case "extend" -> list.addAll(Values.list(arguments.only(name, "iterable")));
      case "clear" -> arguments.none(name, list).clear();
      case "reverse" -> Collections.reverse(arguments.none(name, list));
      case "remove" -> {
        Object value = arguments.only(name, "value");
        list.remove(find(list, value, 0, list.size()));
      }
      case "insert" -> {
        Parameters parameters = arguments.bind(name, "index", "object");
        list.add(
            Slice.of(parameters.integer("index"), None.NONE, None.NONE, list.size()).start(),
            parameters.get("object"));
      }
      case "sort" -> sort(list, arguments.bind(name, "key", "reverse"));
      default -> throw new IllegalArgumentException(name);
    }
  }

  private static void sort(List<Object> list, Parameters parameters) {
    Object key = parameters.optional("key");
    List<Object> elements = new ArrayList<>(list);
    List<Object> keys = new ArrayList<>();
    for (Object element : elements) {
      keys.add(key == null ? element : Values.callable(key).call(Arguments.of(element)));
    }
    Sorting.sort(elements, keys, Sorting.Direction.of(parameters));
    list.clear();
    list.addAll(elements);
  }

  private static long count(List<Object> list, Object value) {
    long count = 0;
    for (Object element : list) {
      count += Values.equal(element, value) ? 1 : 0;
    }
    return count;
  }

  private static int index(List<Object> list, Parameters parameters) {
    Slice slice = Slice.of(parameters, list.size());
    return find(list, parameters.get("value"), slice.start(), slice.stop());
  }

  private static int find(List<Object> list, Object value, int from, int to) {
    for (int index = from; index < to; index++) {
      if (Values.equal(list.get(index), value)) {
        return index;
      }
    }
    throw new TemplateException(Values.repr(value) + " is not in list");
  }

  private static Object pop(List<Object> list, long position) {
    int index = Members.index(position, list.size());
    if (index < 0) {
      throw new TemplateException(
          list.isEmpty() ? "pop from empty list" : "pop index out of range");
    }
    return list.remove(index);
  }
}
