package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code str.maketrans} and {@code str.translate}. */
final class Translation {
  private Translation() {}

  static Dict table(Parameters parameters) {
    Dict table = new Dict();
    if (parameters.given("to") == null) {
      for (Map.Entry<Object, Object> entry : parameters.dict("from").entries()) {
        Object key = entry.getKey();
        table.put(key instanceof String text ? (Object) codePoint(text) : key, entry.getValue());
      }
      return table;
    }
    int[] from = parameters.text("from").codePoints().toArray();
    int[] to = parameters.text("to").codePoints().toArray();
    if (from.length != to.length) {
      throw new TemplateException("the first two maketrans arguments must have equal length");
    }
    for (int index = 0; index < from.length; index++) {
      table.put((long) from[index], (long) to[index]);
    }
    for (int point : parameters.text("deleted", "").codePoints().toArray()) {
      table.put((long) point, None.NONE);
    }
    return table;
  }

  static String apply(String text, Dict table) {
    List<Object> parts = new ArrayList<>();
    for (int point : text.codePoints().toArray()) {
      Object mapped = table.get((long) point);
      if (mapped != None.NONE) {
        parts.add(
            mapped instanceof String part
                ? part
                : character(mapped == null ? (Object) (long) point : mapped));
      }
    }
    return Text.join("", parts);
  }

  /** Python's {@code ord}. */
  static long codePoint(String character) {
    if (Text.length(character) != 1) {
      throw new TemplateException("one character is required, not " + Values.repr(character));
    }
    return character.codePointAt(0);
  }

  /** Python's {@code chr}. */
  static String character(Object value) {
    if (value instanceof Long point && point >= 0 && point <= Character.MAX_CODE_POINT) {
      return Character.toString(point.intValue());
    }
    throw new TemplateException(Values.repr(value) + " is not the number of a character");
  }
}
