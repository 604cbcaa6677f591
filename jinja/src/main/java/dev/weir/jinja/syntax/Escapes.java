package dev.weir.jinja.syntax;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The backslash escapes of a string literal. */
final class Escapes {
  private Escapes() {}

  /** The value of the text between the quotes; null if an escape is malformed. */
  static @Nullable String decode(String literal) {
    if (literal.indexOf('\\') < 0) {
      return literal;
    }
    StringBuilder value = new StringBuilder();
    try {
      for (int offset = 0; offset < literal.length(); ) {
        char character = literal.charAt(offset++);
        if (character == '\\') {
          offset = escape(literal, offset, value);
        } else {
          value.append(character);
        }
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return null;
    }
    return value.toString();
  }

  private static int escape(String literal, int offset, StringBuilder value) {
    char letter = literal.charAt(offset);
    int named = "\\'\"abfnrtv".indexOf(letter);
    int hexDigits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    int end = offset + 1 + hexDigits;
    if (named >= 0) {
      value.append("\\'\"\007\b\f\n\r\t\013".charAt(named));
    } else if (hexDigits > 0) {
      value.appendCodePoint(HexFormat.fromHexDigits(literal, offset + 1, end));
    } else if (letter == 'N') {
      end = literal.indexOf('}', offset) + 1;
      value.appendCodePoint(Character.codePointOf(literal.substring(offset + 2, end - 1)));
    } else if (isOctal(letter)) {
      while (end < offset + 3 && end < literal.length() && isOctal(literal.charAt(end))) {
        end++;
      }
      value.append((char) Integer.parseInt(literal, offset, end, 8));
    } else if (letter != '\n') {
      value.append('\\').append(letter);
    }
    return end;
  }

  private static boolean isOctal(char character) {
    return character >= '0' && character <= '7';
  }
}
