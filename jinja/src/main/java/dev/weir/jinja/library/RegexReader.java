package dev.weir.jinja.library;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a pattern or a replacement, and the escapes that the two have in common. */
final class RegexReader {
  private static final Pattern GROUP = Pattern.compile("(?![0-7]{3})[1-9]\\d?");
  private static final Pattern CODED =
      Pattern.compile(
          "[0-7]{1,3}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}");

  private final String text;
  private int offset;

  RegexReader(String text) {
    this.text = text;
  }

  boolean hasNext() {
    return offset < text.length();
  }

  int next() {
    if (!hasNext()) {
      throw error("it ends too soon");
    }
    int point = text.codePointAt(offset);
    offset += Character.charCount(point);
    return point;
  }

  boolean at(String expected) {
    return text.startsWith(expected, offset);
  }

  boolean take(String expected) {
    if (!at(expected)) {
      return false;
    }
    offset += expected.length();
    return true;
  }

  /** Passes what the pattern matches from the present place, moved by the shift; or gives null. */
  @Nullable MatchResult take(Pattern pattern, int shift) {
    Matcher matcher = pattern.matcher(text).region(offset + shift, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    offset = matcher.end();
    return matcher;
  }

  /** The text up to the given character, which is passed too. */
  @CanIgnoreReturnValue
  String until(char end) {
    int found = text.indexOf(end, offset);
    if (found < 0) {
      throw error("missing " + end);
    }
    String passed = text.substring(offset, found);
    offset = found + 1;
    return passed;
  }

  /** After a backslash: the number of the group that it refers to, or 0 if it does not. */
  int groupNumber() {
    MatchResult number = take(GROUP, 0);
    return number == null ? 0 : Integer.parseInt(number.group());
  }

  /** The character meant by the escape whose first letter was just read. */
  int character(int letter) {
    int named = "abfnrtv".indexOf(letter);
    MatchResult coded = take(CODED, -1);
    if (named >= 0) {
      return "\007\b\f\n\r\t\013".charAt(named);
    } else if (coded != null) {
      return Character.isDigit(letter)
          ? Integer.parseInt(coded.group(), 8)
          : Integer.parseInt(coded.group().substring(1), 16);
    } else if (letter < 128 && Character.isLetterOrDigit(letter)) {
      throw error("bad escape \\" + (char) letter);
    }
    return letter;
  }

  TemplateException error(String fault) {
    return new TemplateException("invalid regular expression " + Values.repr(text) + ": " + fault);
  }
}
