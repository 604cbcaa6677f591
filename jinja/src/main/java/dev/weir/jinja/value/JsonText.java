package dev.weir.jinja.value;

import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Python's {@code json.dumps} and {@code json.loads}. */
public final class JsonText {
  private final StringBuilder text = new StringBuilder();
  private final boolean sorted;
  private final @Nullable String indent;

  private JsonText(boolean sorted, @Nullable String indent) {
    this.sorted = sorted;
    this.indent = indent;
  }

  public static String dumps(Object value) {
    return new JsonText(false, null).print(value);
  }

  /** As {@code json.dumps(value, sort_keys=True)}. */
  public static String dumpsSorted(Object value) {
    return dumpsSorted(value, null);
  }

  /** As {@code json.dumps(value, sort_keys=True, indent=indent)}. */
  public static String dumpsSorted(Object value, @Nullable String indent) {
    return new JsonText(true, indent).print(value);
  }

  /** The value of a JSON text; empty if the text is not JSON. */
  public static Optional<Object> loads(String text) {
    return Optional.ofNullable(new JsonReader(text).document());
  }

  private String print(Object value) {
    append(value, 0);
    return text.toString();
  }

  private void append(Object value, int depth) {
    Sizes.checkNesting(depth);
    Dict dict = Values.mapping(value);
    List<?> elements = Values.sequence(value);
    if (value instanceof String string) {
      quote(string);
    } else if (dict != null) {
      List<Object> keys = dict.keys();
      if (sorted) {
        Sorting.sort(keys, keys, Sorting.Direction.ASCENDING);
      }
      text.append('{');
      for (int index = 0; index < keys.size(); index++) {
        Object key = keys.get(index);
        separate(index, depth + 1);
        quote(key instanceof String name ? name : scalar(key));
        text.append(": ");
        append(Objects.requireNonNull(dict.get(key)), depth + 1);
      }
      close('}', keys.size(), depth);
    } else if (elements != null) {
      text.append('[');
      for (int index = 0; index < elements.size(); index++) {
        separate(index, depth + 1);
        append(elements.get(index), depth + 1);
      }
      close(']', elements.size(), depth);
    } else {
      text.append(scalar(value));
    }
    Sizes.checkCharacters(text.length());
  }

  private void separate(int index, int depth) {
    if (indent != null) {
      text.append(index > 0 ? ",\n" : "\n").append(Text.repeat(indent, depth));
      Sizes.checkCharacters(text.length());
    } else if (index > 0) {
      text.append(", ");
    }
  }

  private void close(char bracket, int count, int depth) {
    if (count > 0) {
      separate(0, depth);
    }
    text.append(bracket);
  }

  private static String scalar(Object value) {
    if (value instanceof Double real) {
      return Double.isFinite(real) ? Numbers.repr(real) : real.toString();
    } else if (Numbers.isInteger(value)) {
      return value.toString();
    } else if (value == None.NONE) {
      return "null";
    }
    throw new TemplateException(
        "Object of type " + Values.typeName(value) + " is not JSON serializable");
  }

  private void quote(String string) {
    text.append('"');
    for (int offset = 0; offset < string.length(); offset++) {
      char character = string.charAt(offset);
      int named = JsonReader.ESCAPED.indexOf(character);
      if (named >= 0) {
        text.append('\\').append(JsonReader.ESCAPES.charAt(named));
      } else if (character < ' ' || character > '~') {
        text.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        text.append(character);
      }
    }
    text.append('"');
  }
}
