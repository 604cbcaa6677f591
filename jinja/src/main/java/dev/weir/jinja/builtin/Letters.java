package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Text;
import java.text.Normalizer;
import java.util.Locale;

/** The methods of str that change case or classify characters. */
public final class Letters {
  private Letters() {}

  static String capitalize(String text) {
    if (text.isEmpty()) {
      return text;
    }
    int first = text.codePointAt(0);
    String lowered = text.toLowerCase(Locale.ROOT);
    return titleCase(first) + lowered.substring(lowerCase(first).length());
  }

  static String title(String text) {
    StringBuilder result = new StringBuilder();
    for (int start = 0; start < text.length(); ) {
      int end = start;
      boolean cased = isCased(text.codePointAt(start));
      while (end < text.length() && isCased(text.codePointAt(end)) == cased) {
        end = text.offsetByCodePoints(end, 1);
      }
      result.append(cased ? capitalize(text.substring(start, end)) : text.substring(start, end));
      start = end;
    }
    return result.toString();
  }

  static String swapCase(String text) {
    StringBuilder result = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      result.append(
          Character.isUpperCase(point)
              ? lowerCase(point)
              : Character.toString(point).toUpperCase(Locale.ROOT));
    }
    return result.toString();
  }

  private static String lowerCase(int point) {
    return Character.toString(point).toLowerCase(Locale.ROOT);
  }

  private static String titleCase(int point) {
    String upper = Character.toString(point).toUpperCase(Locale.ROOT);
    return Text.length(upper) == 1
        ? Character.toString(Character.toTitleCase(point))
        : upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT);
  }

  private static boolean isCased(int point) {
    return Character.isLowerCase(point)
        || Character.isUpperCase(point)
        || Character.isTitleCase(point);
  }

  /** Whether a character is one that {@code \w} matches in Python. */
  public static boolean isWord(int point) {
    return point == '_' || is(point, "isalnum");
  }

  /** One of the methods whose name starts with {@code is}. */
  static boolean test(String text, String name) {
    if (name.equals("islower") || name.equals("isupper") || name.equals("istitle")) {
      String changed =
          name.equals("istitle")
              ? title(text)
              : name.equals("islower")
                  ? text.toLowerCase(Locale.ROOT)
                  : text.toUpperCase(Locale.ROOT);
      return changed.equals(text) && text.codePoints().anyMatch(Letters::isCased);
    } else if (text.isEmpty()) {
      return name.equals("isascii") || name.equals("isprintable");
    }
    for (int offset = 0; offset < text.length(); offset = text.offsetByCodePoints(offset, 1)) {
      if (!is(text.codePointAt(offset), name)) {
        return false;
      }
    }
    return !name.equals("isidentifier") || !Character.isDigit(text.codePointAt(0));
  }

  /** Whether a character is one digit in another style, such as a superscript or a circled one. */
  private static boolean isStyledDigit(int point) {
    String plain = Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKC);
    return plain.length() == 1 && Character.isDigit(plain.charAt(0));
  }

  private static boolean is(int point, String name) {
    int type = Character.getType(point);
    return switch (name) {
      case "isalpha" -> Character.isLetter(point);
      case "isdecimal" -> Character.isDigit(point);
      case "isdigit" ->
          Character.isDigit(point) || (type == Character.OTHER_NUMBER && isStyledDigit(point));
      case "isnumeric" ->
          Character.isDigit(point)
              || type == Character.OTHER_NUMBER
              || type == Character.LETTER_NUMBER;
      case "isalnum" -> Character.isLetter(point) || is(point, "isnumeric");
      case "isascii" -> point < 128;
      case "isspace" -> Text.isSpace(point);
      case "isprintable" -> Text.isPrintable(point);
      case "isidentifier" -> Character.isUnicodeIdentifierPart(point) && Text.isPrintable(point);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
