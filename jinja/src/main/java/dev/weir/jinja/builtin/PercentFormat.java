package dev.weir.jinja.builtin;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.util.Iterator;
import java.util.List;

/** Python's {@code format % values}. */
public final class PercentFormat {
  private final String format;
  private final Object values;
  private final Iterator<Object> remaining;
  private int offset;

  private PercentFormat(String format, Object values) {
    this.format = format;
    this.values = values;
    this.remaining =
        (values instanceof Tuple tuple ? tuple.elements() : List.of(values)).iterator();
  }

  public static String apply(String format, Object values) {
    return new PercentFormat(format, values).result();
  }

  private String result() {
    StringBuilder result = new StringBuilder();
    while (offset < format.length()) {
      char character = format.charAt(offset++);
      if (character != '%' || take('%')) {
        result.append(character);
      } else {
        Sizes.checkCharacters(result.append(field()).length());
      }
    }
    // Python takes anything with items for a mapping, which need not be used.
    boolean mayBeUnused =
        values instanceof List || values instanceof Undefined || Values.mapping(values) != null;
    if (remaining.hasNext() && !mayBeUnused) {
      throw new TemplateException("not all arguments converted during string formatting");
    }
    return result.toString();
  }

  private String field() {
    Object named = take('(') ? named() : null;
    String flags = span("-+ #0");
    int width = size();
    int precision = take('.') ? Math.max(size(), 0) : -1;
    span("hlL");
    if (offset == format.length()) {
      throw new TemplateException("incomplete format");
    }
    String type = String.valueOf(format.charAt(offset++));
    boolean left = flags.contains("-") || width < 0;
    boolean zeros = flags.contains("0") && !left && !"srac".contains(type);
    FormatSpecification specification =
        new FormatSpecification(
            zeros ? "0" : " ",
            left ? "<" : zeros ? "=" : ">",
            flags.contains("+") ? "+" : flags.contains(" ") ? " " : "",
            flags.contains("#"),
            Math.abs(width),
            "",
            precision,
            type);
    return convert(specification, named != null ? named : next());
  }

  private static String convert(FormatSpecification specification, Object value) {
    String type = specification.type();
    if ("xXo".contains(type) && !Numbers.isInteger(value)) {
      throw new TemplateException("%" + type + " needs an integer, not " + Values.typeName(value));
    }
    return switch (type) {
      case "s", "r", "a" -> specification.text(BraceFormat.convert(value, type));
      case "c" ->
          specification.text(
              Translation.character(
                  value instanceof String text ? (Object) Translation.codePoint(text) : value));
      case "d", "i", "u", "x", "X", "o" -> specification.integer(Numbers.whole(value));
      case "e", "E", "f", "F", "g", "G" -> specification.real(Numbers.toDouble(value));
      default ->
          throw new TemplateException(
              "unsupported format character "
                  + Values.repr(type)
                  + "; write %% for a percent sign");
    };
  }

  private Object named() {
    Dict mapping = Values.mapping(values);
    int end = format.indexOf(')', offset);
    if (mapping == null || end < 0) {
      throw new TemplateException(end < 0 ? "incomplete format key" : "format requires a mapping");
    }
    String key = format.substring(offset, end);
    offset = end + 1;
    Object value = mapping.get(key);
    if (value == null) {
      throw DictMethods.missing(key);
    }
    return value;
  }

  private int size() {
    if (!take('*')) {
      return FormatSpecification.size(span("0123456789"));
    }
    double size = Numbers.toDouble(next());
    Sizes.checkCharacters(Math.abs(size));
    return (int) size;
  }

  private Object next() {
    if (!remaining.hasNext()) {
      throw new TemplateException("not enough arguments for format string");
    }
    return remaining.next();
  }

  private boolean take(char expected) {
    boolean found = offset < format.length() && format.charAt(offset) == expected;
    offset += found ? 1 : 0;
    return found;
  }

  @CanIgnoreReturnValue
  private String span(String characters) {
    int start = offset;
    while (offset < format.length() && characters.indexOf(format.charAt(offset)) >= 0) {
      offset++;
    }
    return format.substring(start, offset);
  }
}
