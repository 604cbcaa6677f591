package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.List;

/** Python's {@code str.format}, for one call. */
final class BraceFormat {
  private final List<Object> positional;
  private final Dict keywords;
  private int automatic;
  private boolean manual;
  private int nesting;

  BraceFormat(List<Object> positional, Dict keywords) {
    this.positional = positional;
    this.keywords = keywords;
  }

  String apply(String format) {
    StringBuilder result = new StringBuilder();
    for (int offset = 0; offset < format.length(); offset++) {
      char character = format.charAt(offset);
      if (character != '{' && character != '}') {
        result.append(character);
      } else if (offset + 1 < format.length() && format.charAt(offset + 1) == character) {
        result.append(character);
        offset++;
      } else {
        int end = closing(format, offset);
        Sizes.checkCharacters(result.append(field(format.substring(offset + 1, end))).length());
        offset = end;
      }
    }
    return result.toString();
  }

  private static int closing(String format, int opening) {
    int depth = 0;
    for (int offset = opening; offset < format.length() && depth >= 0; offset++) {
      depth += format.charAt(offset) == '{' ? 1 : format.charAt(offset) == '}' ? -1 : 0;
      if (depth == 0) {
        return offset;
      }
    }
    throw new TemplateException(
        "single '" + format.charAt(opening) + "' in a format string; double it to print it");
  }

  private String field(String field) {
    if (++nesting > 2) {
      throw new TemplateException("format fields are nested too deep");
    }
    int end = find(field, 0, ".[!:");
    Object value = argument(field.substring(0, end));
    while (field.startsWith(".", end) || field.startsWith("[", end)) {
      boolean item = field.charAt(end) == '[';
      int start = end + 1;
      end = find(field, start, item ? "]" : ".[!:");
      String key = field.substring(start, end);
      value = item ? Members.item(value, key(key)) : Members.attribute(value, key);
      end = item ? Math.min(end + 1, field.length()) : end;
    }
    int colon = find(field, end, ":");
    if (colon > end) {
      value = convert(value, field.substring(end + 1, colon));
    }
    String specification = apply(field.substring(Math.min(colon + 1, field.length())));
    nesting--;
    return specification.isEmpty()
        ? Values.str(value)
        : FormatSpecification.format(value, specification);
  }

  static String convert(Object value, String conversion) {
    return switch (conversion) {
      case "s" -> Values.str(value);
      case "r" -> Values.repr(value);
      case "a" -> Text.ascii(Values.repr(value));
      default ->
          throw new TemplateException("unknown conversion '" + conversion + "'; use !s, !r or !a");
    };
  }

  private Object argument(String name) {
    Object key = name.isEmpty() ? (Object) (long) automatic++ : key(name);
    manual |= key instanceof Long && !name.isEmpty();
    if (manual && automatic > 0) {
      throw new TemplateException("a format string cannot mix numbered and unnumbered fields");
    }
    Object value =
        key instanceof Long index && index < positional.size()
            ? positional.get(index.intValue())
            : keywords.get(key);
    if (value == null) {
      throw new TemplateException("format() has no argument " + Values.repr(key));
    }
    return value;
  }

  private static Object key(String name) {
    Object index = Letters.test(name, "isdecimal") ? Numbers.parseInteger(name, 10) : null;
    return index == null ? name : index;
  }

  private static int find(String text, int from, String characters) {
    int offset = from;
    while (offset < text.length() && characters.indexOf(text.charAt(offset)) < 0) {
      offset++;
    }
    return offset;
  }
}
