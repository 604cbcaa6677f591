package dev.weir.jinja.library;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Python's re. */
final class RegexModule implements TemplateObject {
  private static final int MAX_CACHED = 256;

  private final Map<String, Regex> cache = new ConcurrentHashMap<>();

  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "NOFLAG" -> 0L;
      case "I", "IGNORECASE" -> (long) RegexTranslator.IGNORE_CASE;
      case "M", "MULTILINE" -> (long) RegexTranslator.MULTILINE;
      case "S", "DOTALL" -> (long) RegexTranslator.DOT_ALL;
      case "U", "UNICODE" -> (long) RegexTranslator.UNICODE;
      case "X", "VERBOSE" -> (long) RegexTranslator.VERBOSE;
      case "A", "ASCII" -> (long) RegexTranslator.ASCII;
      case "escape" ->
          (Callable) arguments -> escape(arguments.bind(name, "pattern").text("pattern"));
      case "compile" -> (Callable) arguments -> compile(arguments.bind(name, "pattern", "flags"));
      case "search", "match", "fullmatch", "findall", "finditer" ->
          function(name, "pattern", "string", "flags");
      case "split" -> function(name, "pattern", "string", "maxsplit", "flags");
      case "sub", "subn" -> function(name, "pattern", "repl", "string", "count", "flags");
      default -> null;
    };
  }

  private Callable function(String name, String... names) {
    return arguments -> {
      Parameters parameters = arguments.bind(name, names);
      return compile(parameters).apply(name, parameters, parameters.text("string"), 0);
    };
  }

  private Regex compile(Parameters parameters) {
    int flags = (int) parameters.integer("flags", 0);
    if (parameters.get("pattern") instanceof Regex regex) {
      if (flags != 0) {
        throw new TemplateException("a compiled pattern takes no further flags");
      }
      return regex;
    }
    String pattern = parameters.text("pattern");
    if (cache.size() > MAX_CACHED) {
      cache.clear();
    }
    return cache.computeIfAbsent(
        flags + " " + pattern, key -> new RegexTranslator(pattern, flags).compile());
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int offset = 0; offset < text.length(); offset++) {
      char character = text.charAt(offset);
      escaped
          .append("()[]{}?*+-|^$\\.&~# \t\n\r\013\f".indexOf(character) >= 0 ? "\\" : "")
          .append(character);
    }
    return escaped.toString();
  }
}
