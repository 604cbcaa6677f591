package dev.weir.jinja.value;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON as Python does. Each method gives null where the text is not JSON. */
final class JsonReader {
  static final String ESCAPED = "\"\\\b\f\n\r\t";
  static final String ESCAPES = "\"\\bfnrt";

  private static final Map<String, Object> WORDS =
      Map.of(
          "true",
          true,
          "false",
          false,
          "null",
          None.NONE,
          "NaN",
          Double.NaN,
          "Infinity",
          Double.POSITIVE_INFINITY,
          "-Infinity",
          Double.NEGATIVE_INFINITY);
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*)((?:\\.\\d+)?(?:[eE][-+]?\\d+)?)");

  private final String text;
  private int offset;

  JsonReader(String text) {
    this.text = text;
  }

  @Nullable Object document() {
    Object value = value(0);
    skipSpace();
    return offset == text.length() ? value : null;
  }

  private @Nullable Object value(int depth) {
    Sizes.checkNesting(depth);
    if (take("\"")) {
      return string();
    } else if (take("[")) {
      return array(depth + 1);
    } else if (take("{")) {
      return object(depth + 1);
    }
    for (Map.Entry<String, Object> word : WORDS.entrySet()) {
      if (take(word.getKey())) {
        return word.getValue();
      }
    }
    Matcher number = NUMBER.matcher(text).region(offset, text.length());
    if (!number.lookingAt()) {
      return null;
    }
    offset = number.end();
    return number.group(1).isEmpty()
        ? Numbers.parseInteger(number.group(), 10)
        : Double.valueOf(number.group());
  }

  private @Nullable Object array(int depth) {
    List<Object> list = new ArrayList<>();
    while (!take("]")) {
      Object element = list.isEmpty() || take(",") ? value(depth) : null;
      if (element == null) {
        return null;
      }
      list.add(element);
      Sizes.checkItems(list.size());
    }
    return list;
  }

  private @Nullable Object object(int depth) {
    Dict dict = new Dict();
    while (!take("}")) {
      String key = (dict.size() == 0 || take(",")) && take("\"") ? string() : null;
      Object value = take(":") ? value(depth) : null;
      if (key == null || value == null) {
        return null;
      }
      dict.put(key, value);
    }
    return dict;
  }

  private @Nullable String string() {
    StringBuilder string = new StringBuilder();
    while (offset < text.length()) {
      int character = text.charAt(offset++);
      if (character == '"') {
        return string.toString();
      }
      character = character < ' ' ? -1 : character == '\\' ? escape() : character;
      if (character < 0) {
        return null;
      }
      string.append((char) character);
    }
    return null;
  }

  private int escape() {
    char letter = offset < text.length() ? text.charAt(offset++) : ' ';
    if (letter != 'u') {
      int named = ESCAPES.indexOf(letter);
      return letter == '/' ? '/' : named < 0 ? -1 : ESCAPED.charAt(named);
    }
    for (int digit = 0; digit < 4; digit++) {
      if (offset == text.length() || !HexFormat.isHexDigit(text.charAt(offset++))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigits(text, offset - 4, offset);
  }

  private boolean take(String expected) {
    skipSpace();
    boolean found = text.startsWith(expected, offset);
    offset += found ? expected.length() : 0;
    return found;
  }

  private void skipSpace() {
    while (offset < text.length() && " \t\n\r".indexOf(text.charAt(offset)) >= 0) {
      offset++;
    }
  }
}
