package dev.weir.jinja.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Python's {@code repr}. */
final class Printer {
  private final StringBuilder text = new StringBuilder();
  private final List<Object> open = new ArrayList<>();

  String print(Object value) {
    append(value);
    return text.toString();
  }

  private void append(Object value) {
    if (value instanceof String string) {
      quote(string);
    } else if (value instanceof Boolean flag) {
      text.append(flag ? "True" : "False");
    } else if (value instanceof Double number) {
      text.append(Numbers.repr(number));
    } else if (value instanceof BigDecimal decimal) {
      text.append("Decimal('").append(decimal).append("')");
    } else if (value instanceof Number) {
      text.append(value);
    } else if (value instanceof List<?> list) {
      appendAll(value, "[", list, "]");
    } else if (value instanceof Dict dict) {
      appendAll(value, "{", dict.entries(), "}");
    } else if (value instanceof Aggregate aggregate) {
      appendAll(value, aggregate.opening(), aggregate.elements(), aggregate.closing());
    } else if (value instanceof Namespace namespace) {
      appendAll(value, "<Namespace {", namespace.attributes().entries(), "}>");
    } else if (value instanceof Map.Entry<?, ?> entry) {
      append(entry.getKey());
      text.append(": ");
      append(entry.getValue());
    } else if (value instanceof TemplateObject object) {
      text.append(object.repr());
    } else {
      text.append(value == None.NONE ? "None" : "<object>");
    }
    Sizes.checkCharacters(text.length());
  }

  private void appendAll(Object container, String opening, Collection<?> elements, String closing) {
    text.append(opening);
    if (isOpen(container)) {
      text.append("...");
    } else {
      open.add(container);
      Sizes.checkNesting(open.size());
      String separator = "";
      for (Object element : elements) {
        text.append(separator);
        append(element);
        separator = ", ";
      }
      open.remove(open.size() - 1);
    }
    text.append(closing);
  }

  private boolean isOpen(Object container) {
    for (Object outer : open) {
      if (outer == container) {
        return true;
      }
    }
    return false;
  }

  private void quote(String string) {
    char quote = string.indexOf('\'') >= 0 && string.indexOf('"') < 0 ? '"' : '\'';
    text.append(quote);
    for (int offset = 0; offset < string.length(); ) {
      int point = string.codePointAt(offset);
      offset += Character.charCount(point);
      int named = "\n\r\t".indexOf(point);
      if (point == quote || point == '\\') {
        text.append('\\').append((char) point);
      } else if (named >= 0) {
        text.append('\\').append("nrt".charAt(named));
      } else if (Text.isPrintable(point)) {
        text.appendCodePoint(point);
      } else {
        text.append(Text.escape(point));
      }
    }
    text.append(quote);
  }
}
