package dev.weir.jinja.library;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Python's match object. */
record Match(Regex regex, String text, MatchResult result) implements TemplateObject {
  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "string" -> text;
      case "re" -> regex;
      case "group" -> (Callable) arguments -> group(arguments.positional());
      case "groups" ->
          (Callable) arguments -> groups(arguments.bind(name, "default").get("default", None.NONE));
      case "groupdict" ->
          (Callable) arguments -> named(arguments.bind(name, "default").get("default", None.NONE));
      case "start", "end", "span" ->
          (Callable)
              arguments -> place(name, number(arguments.bind(name, "group").get("group", 0L)));
      case "expand" ->
          (Callable) arguments -> expand(arguments.bind(name, "template").text("template"));
      default -> null;
    };
  }

  @Override
  public @Nullable Object item(Object key) {
    return find(key) < 0 ? null : value(key, None.NONE);
  }

  private int find(Object key) {
    Object number = key instanceof String name ? regex.names().get(name) : key;
    return number instanceof Long index && index >= 0 && index <= result.groupCount()
        ? index.intValue()
        : -1;
  }

  private int number(Object key) {
    if (find(key) < 0) {
      throw new TemplateException("no such group: " + Values.repr(key));
    }
    return find(key);
  }

  private Object value(Object key, Object unmatched) {
    return Objects.requireNonNullElse(result.group(number(key)), unmatched);
  }

  private Object group(List<Object> keys) {
    if (keys.size() < 2) {
      return value(keys.isEmpty() ? (Object) 0L : keys.get(0), None.NONE);
    }
    return new Tuple(keys.stream().map(key -> value(key, None.NONE)).toList());
  }

  Tuple groups(Object unmatched) {
    List<Object> groups = new ArrayList<>();
    for (long number = 1; number <= result.groupCount(); number++) {
      groups.add(value(number, unmatched));
    }
    return new Tuple(groups);
  }

  private Dict named(Object unmatched) {
    Dict groups = new Dict();
    for (String name : regex.names().keySet()) {
      groups.put(name, value(name, unmatched));
    }
    return groups;
  }

  /** What {@code findall} lists for this match. */
  Object found() {
    return result.groupCount() > 1 ? groups("") : value((long) result.groupCount(), "");
  }

  private Object place(String which, int group) {
    long start = index(result.start(group));
    long end = index(result.end(group));
    return which.equals("span")
        ? Tuple.of(start, end)
        : (Object) (which.equals("start") ? start : end);
  }

  private int index(int offset) {
    return offset < 0 ? -1 : text.codePointCount(0, offset);
  }

  /** A replacement with its escapes and group references filled in. */
  String expand(String template) {
    StringBuilder expanded = new StringBuilder();
    RegexReader reader = new RegexReader(template);
    while (reader.hasNext()) {
      int point = reader.next();
      Sizes.checkCharacters(
          expanded.append(point == '\\' ? escape(reader) : Character.toString(point)).length());
    }
    return expanded.toString();
  }

  private Object escape(RegexReader reader) {
    if (reader.take("g<")) {
      String name = reader.until('>');
      return value(Objects.requireNonNullElse(Numbers.parseInteger(name, 10), name), "");
    }
    long group = reader.groupNumber();
    if (group > 0) {
      return value(group, "");
    }
    int letter = reader.next();
    boolean known = letter == '\\' || (letter < 128 && Character.isLetterOrDigit(letter));
    return known ? Character.toString(reader.character(letter)) : "\\" + Character.toString(letter);
  }

  @Override
  public String typeName() {
    return "re.Match";
  }

  @Override
  public String repr() {
    return "<re.Match object; span="
        + Values.repr(place("span", 0))
        + ", match="
        + Values.repr(result.group())
        + ">";
  }
}
