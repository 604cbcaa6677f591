package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import java.util.List;

/** Finds the delimiters in a template's text, and applies their white space control. */
final class Delimiters {
  private Delimiters() {}

  /** The text with each line ending as a line feed, as Jinja reads it. */
  static String normalise(String source) {
    return source.indexOf('\r') < 0 ? source : source.replace("\r\n", "\n").replace('\r', '\n');
  }

  /** The offset of the next tag, output or comment, or the length of the text. */
  static int nextOpening(String text, int from) {
    for (int offset = text.indexOf('{', from);
        offset >= 0 && offset + 1 < text.length();
        offset = text.indexOf('{', offset + 1)) {
      char second = text.charAt(offset + 1);
      if (second == '{' || second == '%' || second == '#') {
        return offset;
      }
    }
    return text.length();
  }

  /** Where the content of the delimiter that opens at an offset starts. */
  static int inside(String text, int opening) {
    return text.startsWith("-", opening + 2) || text.startsWith("+", opening + 2)
        ? opening + 3
        : opening + 2;
  }

  /** Where the data before an opening delimiter ends. */
  static int dataEnd(String text, int from, int opening) {
    return text.startsWith("-", opening + 2) ? Text.trimmedEnd(text, from, opening) : opening;
  }

  /** Where data starts again after the closing delimiter that ends at an offset. */
  static int dataStart(String text, int closed) {
    return text.charAt(closed - 3) == '-' ? Text.skipSpace(text, closed) : closed;
  }

  /** The end of the given closing delimiter, with its sign, if it stands at the offset; or -1. */
  static int closingEnd(String text, int offset, String closing) {
    boolean signed =
        text.startsWith("-", offset) || (text.startsWith("+", offset) && closing.equals("%}"));
    int start = signed ? offset + 1 : offset;
    return text.startsWith(closing, start) ? start + 2 : -1;
  }

  /** The end of the tag that opens at an offset if it holds just the given word; or -1. */
  static int bareTagEnd(String text, int opening, String word) {
    int start = Text.skipSpace(text, inside(text, opening));
    return text.startsWith(word, start)
        ? closingEnd(text, Text.skipSpace(text, start + word.length()), "%}")
        : -1;
  }

  /** The offset of the next {@code endraw} tag, or -1. */
  static int endRaw(String text, int from) {
    int opening = text.indexOf("{%", from);
    while (opening >= 0 && bareTagEnd(text, opening, "endraw") < 0) {
      opening = text.indexOf("{%", opening + 2);
    }
    return opening;
  }

  /** The offset after the string whose opening quote is at the offset, or -1 if it never ends. */
  static int stringEnd(String text, int quote) {
    for (int offset = quote + 1; offset < text.length(); offset++) {
      if (text.charAt(offset) == text.charAt(quote)) {
        return offset + 1;
      } else if (text.charAt(offset) == '\\') {
        offset++;
      }
    }
    return -1;
  }

  static int nameEnd(String text, int from) {
    int end = from;
    while (end < text.length()) {
      int point = text.codePointAt(end);
      if (!Character.isUnicodeIdentifierPart(point) || Character.isIdentifierIgnorable(point)) {
        break;
      }
      end += Character.charCount(point);
    }
    return end;
  }

  static TemplateException error(String file, int line, String message) {
    return new TemplateException(TemplateException.Kind.SYNTAX, message)
        .at(new Position(file, line), List.of());
  }
}
