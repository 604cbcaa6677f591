package dev.weir.jinja.library;

import dev.weir.jinja.builtin.StringMethods;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Rewrites a pattern from Python's syntax to Java's. Every literal, class and anchor is spelt out,
 * so that none takes a meaning that it has only in Java.
 */
final class RegexTranslator {
  static final int IGNORE_CASE = 2;
  static final int MULTILINE = 8;
  static final int DOT_ALL = 16;
  static final int UNICODE = 32;
  static final int VERBOSE = 64;
  static final int ASCII = 256;

  /** The letter of each flag, at the place of its bit. */
  private static final String FLAG_LETTERS = " i msux a";

  private static final Pattern REPEAT = Pattern.compile("\\{(?=[\\d,])(\\d*)(,\\d*)?}");
  private static final Pattern FLAGS = Pattern.compile("([imsuxa]*)(?:-([imsx]+))?([:)])");

  private final RegexReader reader;
  private final String source;
  private final StringBuilder java = new StringBuilder();
  private final Map<String, Long> names = new LinkedHashMap<>();
  private final Deque<Integer> outerFlags = new ArrayDeque<>();
  private int flags;
  private long groups;
  private boolean repeatable;
  private boolean afterRepeat;

  RegexTranslator(String source, int flags) {
    this.reader = new RegexReader(source);
    this.source = source;
    this.flags = flags;
  }

  Regex compile() {
    while (reader.hasNext()) {
      translate(reader.next());
    }
    if (!outerFlags.isEmpty()) {
      throw reader.error("missing )");
    }
    try {
      return new Regex(
          source,
          (flags & ASCII) == 0 ? flags | UNICODE : flags,
          names,
          Pattern.compile(caseGroup() + java + ")"));
    } catch (PatternSyntaxException invalid) {
      throw reader.error(invalid.getDescription());
    }
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private String caseGroup() {
    return !has(IGNORE_CASE) ? "(?-i:" : has(ASCII) ? "(?i-u:" : "(?iu:";
  }

  private void translate(int point) {
    if (has(VERBOSE) && (point == '#' || (point < 128 && Text.isSpace(point)))) {
      int skipped = point;
      while (point == '#' && skipped != '\n' && reader.hasNext()) {
        skipped = reader.next();
      }
      return;
    }
    String piece =
        switch (point) {
          case '.' -> has(DOT_ALL) ? "[\\s\\S]" : "[^\\n]";
          case '^' -> has(MULTILINE) ? "(?<![^\\n])" : "\\A";
          case '$' -> has(MULTILINE) ? "(?![^\\n])" : "(?=\\n?\\z)";
          case '*', '+', '?', '|' -> Character.toString(point);
          case '{' -> repeat();
          case '[' -> set();
          case '(' -> open();
          case ')' -> close();
          case '\\' -> escape();
          default -> literal(point);
        };
    if (!piece.isEmpty()) {
      append(piece);
    }
  }

  /** Adds a piece, refusing the repeats that Java would accept and Python would not. */
  private void append(String piece) {
    boolean repeat = "*+?{".indexOf(piece.charAt(0)) >= 0;
    boolean modifier = afterRepeat && (piece.equals("?") || piece.equals("+"));
    if (repeat && !modifier && !repeatable) {
      throw reader.error("nothing to repeat");
    }
    afterRepeat = repeat && !modifier;
    repeatable =
        !repeat
            && (piece.startsWith("[")
                || piece.startsWith("\\x")
                || piece.startsWith("(?:\\")
                || piece.equals(")"));
    java.append(piece);
  }

  private static String literal(int point) {
    return "\\x{" + Integer.toHexString(point) + "}";
  }

  private String repeat() {
    MatchResult repeat = reader.take(REPEAT, -1);
    return repeat == null
        ? literal('{')
        : "{0" + repeat.group(1) + Objects.requireNonNullElse(repeat.group(2), "") + "}";
  }

  private String set() {
    StringBuilder set = new StringBuilder(reader.take("^") ? "[^" : "[");
    do {
      String first = member();
      if (!reader.at("-]") && reader.take("-")) {
        String last = member();
        if (first.startsWith("[") || last.startsWith("[")) {
          throw reader.error("bad character range");
        }
        first += "-" + last;
      }
      set.append(first);
    } while (!reader.take("]"));
    return set + "]";
  }

  private String member() {
    int point = reader.next();
    if (point != '\\') {
      return literal(point);
    }
    int letter = reader.next();
    return "dDsSwW".indexOf(letter) >= 0 ? category(letter) : literal(reader.character(letter));
  }

  private String category(int letter) {
    String members =
        switch (Character.toLowerCase(letter)) {
          case 'd' -> has(ASCII) ? "0-9" : "\\p{Nd}";
          case 's' -> has(ASCII) ? "\\s" : "\\s\\x1c-\\x1f\\x85\\p{Z}";
          default -> has(ASCII) ? "\\w" : "\\p{L}\\p{N}_";
        };
    return (Character.isUpperCase(letter) ? "[^" : "[") + members + "]";
  }

  private String escape() {
    int group = reader.groupNumber();
    if (group > 0) {
      return reference(group);
    }
    int letter = reader.next();
    String boundary = "(?:(?<=W)(?!W)|(?<!W)(?=W))".replace("W", category('w'));
    return switch (letter) {
      case 'A' -> "\\A";
      case 'Z' -> "\\z";
      case 'b' -> boundary;
      case 'B' -> "(?!" + boundary + "|\\A\\z)";
      case 'd', 'D', 's', 'S', 'w', 'W' -> category(letter);
      default -> literal(reader.character(letter));
    };
  }

  private String reference(long group) {
    if (group > groups) {
      throw reader.error("invalid group reference");
    }
    return "(?:\\" + group + ")";
  }

  private String open() {
    if (reader.take("?#")) {
      reader.until(')');
      return "";
    } else if (reader.take("?P=")) {
      return reference(names.getOrDefault(reader.until(')'), Long.MAX_VALUE));
    }
    outerFlags.push(flags);
    Sizes.checkNesting(outerFlags.size());
    if (reader.take("?P<")) {
      String name = reader.until('>');
      if (!Values.truthy(StringMethods.call(name, "isidentifier", Arguments.of()))
          || names.put(name, groups + 1) != null) {
        throw reader.error("bad or repeated group name " + Values.repr(name));
      }
    } else if (reader.take("?")) {
      return extension();
    }
    groups++;
    return "(";
  }

  private String extension() {
    for (String shared : List.of(":", "=", "!", "<=", "<!", ">")) {
      if (reader.take(shared)) {
        return "(?" + shared;
      }
    }
    MatchResult letters = reader.take(FLAGS, 0);
    if (letters == null) {
      throw reader.error(
          reader.at("(") ? "conditional groups are not supported" : "unknown extension after (?");
    }
    flags =
        (flags | bits(letters.group(1))) & ~bits(Objects.requireNonNullElse(letters.group(2), ""));
    if (letters.group(3).equals(":")) {
      return caseGroup();
    } else if (!java.isEmpty() || letters.group(1).isEmpty()) {
      throw reader.error("global flags must stand at the start");
    }
    outerFlags.pop();
    return "";
  }

  private static int bits(String letters) {
    return letters
        .chars()
        .map(letter -> 1 << FLAG_LETTERS.indexOf(letter))
        .reduce(0, (left, right) -> left | right);
  }

  private String close() {
    if (outerFlags.isEmpty()) {
      throw reader.error("unbalanced parenthesis");
    }
    flags = outerFlags.pop();
    return ")";
  }
}
