package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of str that cut it into parts. */
public final class Splitting {
  private static final String LINE_ENDS = "\n\r\013\f\034\035\036\205\u2028\u2029";

  private Splitting() {}

  static List<Object> split(String text, String name, Parameters parameters) {
    String separator = parameters.optionalText("sep");
    long limit = parameters.integer("maxsplit", -1);
    if (name.equals("split")) {
      return split(text, separator, limit);
    }
    List<Object> parts = new ArrayList<>();
    for (Object part : split(reverse(text), separator == null ? null : reverse(separator), limit)) {
      parts.add(reverse((String) part));
    }
    Collections.reverse(parts);
    return parts;
  }

  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static List<Object> split(String text, @Nullable String separator, long limit) {
    List<Object> parts = new ArrayList<>();
    int start = separator == null ? Text.skipSpace(text, 0) : 0;
    while (parts.size() != limit) {
      int end =
          separator == null ? nextSpace(text, start) : text.indexOf(checked(separator), start);
      if (end < 0) {
        break;
      }
      parts.add(text.substring(start, end));
      Sizes.checkItems(parts.size());
      start = separator == null ? Text.skipSpace(text, end) : end + separator.length();
    }
    if (separator != null || start < text.length()) {
      parts.add(text.substring(start));
    }
    return parts;
  }

  private static int nextSpace(String text, int from) {
    for (int offset = from; offset < text.length(); offset++) {
      if (Text.isSpace(text.charAt(offset))) {
        return offset;
      }
    }
    return -1;
  }

  private static String checked(String separator) {
    if (separator.isEmpty()) {
      throw new TemplateException("empty separator");
    }
    return separator;
  }

  static Tuple partition(String text, String name, String separator) {
    boolean first = name.equals("partition");
    int offset = first ? text.indexOf(checked(separator)) : text.lastIndexOf(checked(separator));
    if (offset < 0) {
      return first ? Tuple.of(text, "", "") : Tuple.of("", "", text);
    }
    return Tuple.of(
        text.substring(0, offset), separator, text.substring(offset + separator.length()));
  }

  /** Python's {@code str.splitlines}. */
  public static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (String line : linesWithEnds(text)) {
      lines.add(line.substring(0, lineEnd(line, 0)));
    }
    return lines;
  }

  static List<String> linesWithEnds(String text) {
    List<String> lines = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int end = lineEnd(text, start);
      int next = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
      lines.add(text.substring(start, next));
      Sizes.checkItems(lines.size());
      start = next;
    }
    return lines;
  }

  private static int lineEnd(String text, int from) {
    int end = from;
    while (end < text.length() && LINE_ENDS.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }
}
