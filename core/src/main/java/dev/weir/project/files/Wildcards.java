package dev.weir.project.files;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Shell wildcards: {@code *}, {@code ?}, {@code [abc]}, {@code [a-z]} and {@code [!abc]}. */
public final class Wildcards {
  private Wildcards() {}

  public static boolean occurIn(String text) {
    return text.chars().anyMatch(character -> "*?[".indexOf(character) >= 0);
  }

  /** Matches whole names. A star matches any text. */
  public static Predicate<String> name(String pattern) {
    return occurIn(pattern) ? compile(regex(pattern, ".")) : pattern::equals;
  }

  /** Matches whole paths. A star stays within one folder, and {@code **} spans any number. */
  public static Predicate<String> path(String pattern) {
    StringBuilder regex = new StringBuilder();
    String[] parts = pattern.split("/", -1);
    for (int index = 0; index < parts.length; index++) {
      boolean last = index == parts.length - 1;
      if (parts[index].equals("**")) {
        regex.append(last ? ".*" : "(?:.*/)?");
      } else {
        regex.append(regex(parts[index], "[^/]")).append(last ? "" : "/");
      }
    }
    return compile(regex.toString());
  }

  private static Predicate<String> compile(String regex) {
    return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
  }

  private static String regex(String pattern, String anyCharacter) {
    StringBuilder regex = new StringBuilder();
    int index = 0;
    while (index < pattern.length()) {
      int character = pattern.codePointAt(index);
      int end = character == '[' ? endOfSet(pattern, index) : -1;
      if (end > 0) {
        regex.append(set(pattern.substring(index + 1, end)));
      } else if (character == '?') {
        regex.append(anyCharacter);
      } else if (character != '*') {
        regex.append(literal(character));
      } else if (!pattern.startsWith("**", index)) {
        regex.append(anyCharacter).append('*');
      }
      index = end > 0 ? end + 1 : index + Character.charCount(character);
    }
    return regex.toString();
  }

  /** The first member of a set may itself be a closing bracket. */
  private static int endOfSet(String pattern, int start) {
    return pattern.indexOf(']', start + (pattern.startsWith("[!", start) ? 3 : 2));
  }

  private static String set(String written) {
    boolean negated = written.startsWith("!");
    int[] members = written.codePoints().skip(negated ? 1 : 0).toArray();
    StringBuilder set = new StringBuilder(negated ? "[^" : "[");
    for (int index = 0; index < members.length; index++) {
      set.append(literal(members[index]));
      if (index + 2 < members.length
          && members[index + 1] == '-'
          && members[index] <= members[index + 2]) {
        set.append('-').append(literal(members[index + 2]));
        index += 2;
      }
    }
    return set.append(']').toString();
  }

  private static String literal(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }
}
