package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.Sorting;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import dev.weir.jinja.value.Walk;
import java.util.List;

/** The {@code pprint} filter: sorted keys, and an item a line where a line would be too long. */
final class PrettyPrinter extends Walk {
  private static final int WIDTH = 80;

  private final StringBuilder text = new StringBuilder();

  static String print(Object value) {
    PrettyPrinter printer = new PrettyPrinter();
    printer.append(printer.sorted(value, 0), 0, 0);
    return printer.text.toString();
  }

  private Object sorted(Object value, int depth) {
    visit(depth);
    if (value instanceof Dict dict) {
      List<Object> keys = dict.keys();
      Sorting.sort(keys, keys, Sorting.Direction.ASCENDING);
      Dict sorted = new Dict();
      for (Object key : keys) {
        sorted.put(key, sorted(Members.item(dict, key), depth + 1));
      }
      return sorted;
    } else if (Values.sequence(value) == null) {
      return value;
    }
    List<Object> elements = Values.list(value);
    elements.replaceAll(element -> sorted(element, depth + 1));
    return value instanceof Tuple ? new Tuple(elements) : elements;
  }

  /** Prints a value that starts at a column, leaving room for what follows on its last line. */
  private void append(Object value, int column, int following) {
    String line = Values.repr(value);
    boolean breakable = value instanceof Dict || Values.sequence(value) != null;
    if (!breakable || column + Text.length(line) + following <= WIDTH) {
      text.append(line);
      return;
    }
    List<Object> elements = Values.list(value);
    String closing = line.substring(line.length() - (line.endsWith(",)") ? 2 : 1));
    text.append(line.charAt(0));
    for (int index = 0; index < elements.size(); index++) {
      Object element = elements.get(index);
      String label = value instanceof Dict ? Values.repr(element) + ": " : "";
      text.append(index == 0 ? "" : ",\n" + " ".repeat(column + 1)).append(label);
      append(
          value instanceof Dict ? Members.item(value, element) : element,
          column + 1 + Text.length(label),
          index == elements.size() - 1 ? following + closing.length() : 1);
      Sizes.checkCharacters(text.length());
    }
    text.append(closing);
  }
}
