package dev.weir.jinja.library;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's compiled pattern. */
final class Regex implements TemplateObject {
  private final String source;
  private final int flags;
  private final Map<String, Long> names;
  private final Pattern pattern;

  /** After an empty match Python looks for a longer one at the same place, where Java moves on. */
  private final Pattern advancing;

  Regex(String source, int flags, Map<String, Long> names, Pattern pattern) {
    this.source = source;
    this.flags = flags;
    this.names = names;
    this.pattern = pattern;
    this.advancing = Pattern.compile(pattern.pattern() + "(?!\\G)");
  }

  Map<String, Long> names() {
    return names;
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "pattern" -> source;
      case "flags" -> (long) flags;
      case "groups" -> (long) pattern.matcher("").groupCount();
      case "groupindex" -> Dict.of(names);
      case "search", "match", "fullmatch", "findall", "finditer" ->
          (Callable) arguments -> within(name, arguments.bind(name, "string", "pos", "endpos"));
      case "split" -> method(name, "string", "maxsplit");
      case "sub", "subn" -> method(name, "repl", "string", "count");
      default -> null;
    };
  }

  private Callable method(String name, String... parameterNames) {
    return arguments -> {
      Parameters parameters = arguments.bind(name, parameterNames);
      return apply(name, parameters, parameters.text("string"), 0);
    };
  }

  private Object within(String name, Parameters parameters) {
    String whole = parameters.text("string");
    String text = whole.substring(0, offset(whole, parameters.integer("endpos", Long.MAX_VALUE)));
    return apply(name, parameters, text, offset(text, parameters.integer("pos", 0)));
  }

  private static int offset(String text, long index) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(index, Text.length(text))));
  }

  /** Runs the function of the given name, for the module or for this pattern. */
  Object apply(String name, Parameters parameters, String text, int from) {
    return switch (name) {
      case "search" -> first(text, from, Matcher::find);
      case "match" -> first(text, from, Matcher::lookingAt);
      case "fullmatch" -> first(text, from, Matcher::matches);
      case "finditer" -> Generator.of(all(text, from, 0));
      case "findall" -> new ArrayList<>(all(text, from, 0).stream().map(Match::found).toList());
      case "split" -> split(text, all(text, from, parameters.integer("maxsplit", 0)));
      default -> {
        List<Match> matches = all(text, from, parameters.integer("count", 0));
        String replaced = replace(text, matches, parameters);
        yield name.equals("sub") ? replaced : Tuple.of(replaced, (long) matches.size());
      }
    };
  }

  private Object first(String text, int from, Predicate<Matcher> operation) {
    MatchResult result = new Search(text).attempt(pattern, from, operation);
    return result == null ? None.NONE : new Match(this, text, result);
  }

  private List<Match> all(String text, int from, long limit) {
    Search search = new Search(text);
    List<Match> matches = new ArrayList<>();
    MatchResult result = search.attempt(pattern, from, Matcher::find);
    while (result != null && (limit == 0 || matches.size() < limit)) {
      matches.add(new Match(this, text, result));
      Sizes.checkItems(matches.size());
      result =
          search.attempt(
              result.start() == result.end() ? advancing : pattern, result.end(), Matcher::find);
    }
    return matches;
  }

  private static List<Object> split(String text, List<Match> matches) {
    List<Object> parts = new ArrayList<>();
    int copied = 0;
    for (Match match : matches) {
      parts.add(text.substring(copied, match.result().start()));
      parts.addAll(match.groups(None.NONE).elements());
      Sizes.checkItems(parts.size());
      copied = match.result().end();
    }
    parts.add(text.substring(copied));
    return parts;
  }

  private static String replace(String text, List<Match> matches, Parameters parameters) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Match match : matches) {
      Object replacement =
          parameters.get("repl") instanceof Callable function
              ? function.call(Arguments.of(match))
              : match.expand(parameters.text("repl"));
      if (!(replacement instanceof String) && replacement != None.NONE) {
        throw new TemplateException(
            "a replacement must be a string, not " + Values.typeName(replacement));
      }
      result
          .append(text, copied, match.result().start())
          .append(replacement == None.NONE ? "" : replacement);
      Sizes.checkCharacters(result.length());
      copied = match.result().end();
    }
    return result.append(text, copied, text.length()).toString();
  }

  @Override
  public String typeName() {
    return "re.Pattern";
  }

  @Override
  public String repr() {
    return "re.compile(" + Values.repr(source) + ")";
  }
}
