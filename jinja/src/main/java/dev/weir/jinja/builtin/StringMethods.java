package dev.weir.jinja.builtin;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of str. */
public final class StringMethods {
  static final Set<String> NAMES =
      Set.of(
          "capitalize",
          "casefold",
          "center",
          "count",
          "encode",
          "endswith",
          "expandtabs",
          "find",
          "format",
          "format_map",
          "index",
          "isalnum",
          "isalpha",
          "isascii",
          "isdecimal",
          "isdigit",
          "isidentifier",
          "islower",
          "isnumeric",
          "isprintable",
          "isspace",
          "istitle",
          "isupper",
          "join",
          "ljust",
          "lower",
          "lstrip",
          "maketrans",
          "partition",
          "removeprefix",
          "removesuffix",
          "replace",
          "rfind",
          "rindex",
          "rjust",
          "rpartition",
          "rsplit",
          "rstrip",
          "split",
          "splitlines",
          "startswith",
          "strip",
          "swapcase",
          "title",
          "translate",
          "upper",
          "zfill");

  private StringMethods() {}

  /** Calls the method with the given name, which must exist. */
  public static Object call(String text, String name, Arguments arguments) {
    return switch (name) {
      case "lower" -> arguments.none(name, text.toLowerCase(Locale.ROOT));
      case "upper" -> arguments.none(name, text.toUpperCase(Locale.ROOT));
      case "casefold" ->
          arguments.none(
              name, text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ'));
      case "capitalize" -> arguments.none(name, Letters.capitalize(text));
      case "title" -> arguments.none(name, Letters.title(text));
      case "swapcase" -> arguments.none(name, Letters.swapCase(text));
      case "strip", "lstrip", "rstrip" ->
          strip(text, name, arguments.bind(name, "chars").optionalText("chars"));
      case "startswith", "endswith", "count", "find", "rfind", "index", "rindex" ->
          search(text, name, arguments.bind(name, "sub", "start", "end"));
      case "removeprefix", "removesuffix" ->
          remove(text, name, arguments.bind(name, "affix").text("affix"));
      case "replace" -> {
        Parameters parameters = arguments.bind(name, "old", "new", "count");
        yield replace(
            text, parameters.text("old"), parameters.text("new"), parameters.integer("count", -1));
      }
      case "split", "rsplit" ->
          Splitting.split(text, name, arguments.bind(name, "sep", "maxsplit"));
      case "splitlines" ->
          arguments.bind(name, "keepends").flag("keepends")
              ? Splitting.linesWithEnds(text)
              : Splitting.lines(text);
      case "partition", "rpartition" ->
          Splitting.partition(text, name, arguments.bind(name, "sep").text("sep"));
      case "join" -> join(text, Values.list(arguments.only(name, "iterable")));
      case "center", "ljust", "rjust" ->
          justify(text, name, arguments.bind(name, "width", "fillchar"));
      case "zfill" -> {
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        long missing = arguments.bind(name, "width").integer("width") - Text.length(text);
        yield text.substring(0, sign) + Text.repeat("0", missing) + text.substring(sign);
      }
      case "expandtabs" -> expandTabs(text, arguments.bind(name, "tabsize").integer("tabsize", 8));
      case "format" ->
          new BraceFormat(arguments.positional(), Dict.of(arguments.keywords())).apply(text);
      case "format_map" ->
          new BraceFormat(List.of(), arguments.bind(name, "mapping").dict("mapping")).apply(text);
      case "maketrans" -> Translation.table(arguments.bind(name, "from", "to", "deleted"));
      case "translate" -> Translation.apply(text, arguments.bind(name, "table").dict("table"));
      case "encode" -> Bytes.encode(text, arguments);
      default -> arguments.none(name, Letters.test(text, name));
    };
  }

  private static String strip(String text, String name, @Nullable String characters) {
    int start = 0;
    int end = text.length();
    while (!name.equals("rstrip") && start < end && strips(text.codePointAt(start), characters)) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (!name.equals("lstrip") && start < end && strips(text.codePointBefore(end), characters)) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static boolean strips(int point, @Nullable String characters) {
    return characters == null ? Text.isSpace(point) : characters.indexOf(point) >= 0;
  }

  private static Object search(String text, String name, Parameters parameters) {
    int length = Text.length(text);
    Slice slice = Slice.of(parameters, length);
    // Even an empty string is not found in a window that starts after it ends.
    boolean exists = slice.start() <= slice.stop() && parameters.integer("start", 0) <= length;
    String window = exists ? Text.substring(text, slice.start(), slice.stop()) : "";
    if (name.endsWith("with")) {
      List<Object> affixes =
          parameters.get("sub") instanceof Tuple tuple
              ? tuple.elements()
              : List.of(parameters.text("sub"));
      for (Object affix : affixes) {
        if (exists
            && (name.equals("startswith")
                ? window.startsWith(string(affix))
                : window.endsWith(string(affix)))) {
          return true;
        }
      }
      return false;
    }
    String part = parameters.text("sub");
    if (name.equals("count")) {
      return exists ? count(window, part) : 0L;
    }
    int offset =
        !exists ? -1 : name.startsWith("r") ? window.lastIndexOf(part) : window.indexOf(part);
    if (offset < 0 && name.endsWith("index")) {
      throw new TemplateException("substring not found");
    }
    return offset < 0 ? -1L : (long) slice.start() + window.codePointCount(0, offset);
  }

  private static long count(String text, String part) {
    return part.isEmpty()
        ? Text.length(text) + 1
        : (text.length() - text.replace(part, "").length()) / part.length();
  }

  private static String remove(String text, String name, String affix) {
    if (name.equals("removeprefix")) {
      return text.startsWith(affix) ? text.substring(affix.length()) : text;
    }
    return text.endsWith(affix) ? text.substring(0, text.length() - affix.length()) : text;
  }

  /** Python's {@code str.replace}; a negative limit replaces every occurrence. */
  public static String replace(String text, String old, String replacement, long limit) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int found = text.indexOf(old);
    for (long done = 0; found >= 0 && done != limit; done++) {
      result.append(text, copied, found).append(replacement);
      Sizes.checkCharacters(result.length());
      copied = found + old.length();
      if (old.isEmpty()) {
        found = found < text.length() ? text.offsetByCodePoints(found, 1) : -1;
      } else {
        found = text.indexOf(old, copied);
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private static String join(String separator, List<Object> parts) {
    for (Object part : parts) {
      string(part);
    }
    return Text.join(separator, parts);
  }

  @CanIgnoreReturnValue
  private static String string(Object element) {
    if (element instanceof String text) {
      return text;
    }
    throw new TemplateException(
        "each item must be a string, but one is " + Values.typeName(element));
  }

  private static String justify(String text, String name, Parameters parameters) {
    String fill = parameters.text("fillchar", " ");
    if (Text.length(fill) != 1) {
      throw new TemplateException("the fill must be exactly one character long");
    }
    long width = Math.max(0, parameters.integer("width"));
    long missing = Math.max(0, width - Text.length(text));
    long before =
        name.equals("ljust")
            ? 0
            : name.equals("rjust") ? missing : missing / 2 + (missing & width & 1);
    return Text.repeat(fill, before) + text + Text.repeat(fill, missing - before);
  }

  private static String expandTabs(String text, long size) {
    StringBuilder result = new StringBuilder();
    long column = 0;
    for (int point : text.codePoints().toArray()) {
      if (point == '\t') {
        result.append(Text.repeat(" ", size > 0 ? size - column % size : 0));
        Sizes.checkCharacters(result.length());
      } else {
        result.appendCodePoint(point);
      }
      column = point == '\t' || point == '\n' || point == '\r' ? 0 : column + 1;
    }
    return result.toString();
  }
}
