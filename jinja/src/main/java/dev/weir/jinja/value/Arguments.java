package dev.weir.jinja.value;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call.
 *
 * @param keywords in the order written
 * @param position where the call stands, or {@link Position#UNKNOWN} if the host made it
 */
public record Arguments(List<Object> positional, Map<String, Object> keywords, Position position) {
  /** Positional arguments for a call made by the host. */
  public static Arguments of(Object... positional) {
    return of(Arrays.asList(positional), Map.of());
  }

  /** Arguments for a call made by the host. */
  public static Arguments of(List<Object> positional, Map<String, Object> keywords) {
    return new Arguments(positional, keywords, Position.UNKNOWN);
  }

  /** The same call without its first positional arguments. */
  public Arguments skip(int count) {
    return new Arguments(positional.subList(count, positional.size()), keywords, position);
  }

  /**
   * Matches the arguments to parameters as Python does, refusing any that are unknown, repeated or
   * too many. A parameter is required if it is read by a getter that has no fallback.
   */
  public Parameters bind(String function, String... names) {
    if (positional.size() > names.length) {
      throw new TemplateException(
          function
              + "() takes at most "
              + names.length
              + " argument(s), but got "
              + positional.size());
    }
    @Nullable Object[] values = positional.toArray(new Object[names.length]);
    if (!keywords.isEmpty()) {
      for (Map.Entry<String, Object> keyword : keywords.entrySet()) {
        int index = Arrays.asList(names).indexOf(keyword.getKey());
        if (index < 0 || values[index] != null) {
          String fault =
              index < 0 ? "an unexpected keyword argument" : "multiple values for argument";
          throw new TemplateException(function + "() got " + fault + " '" + keyword.getKey() + "'");
        }
        values[index] = keyword.getValue();
      }
    }
    return new Parameters(function, names, values);
  }

  /** The argument of a function that has one parameter, which is required. */
  public Object only(String function, String name) {
    return bind(function, name).get(name);
  }

  /** Refuses any argument, and gives back the result of a function that takes none. */
  public <T> T none(String function, T result) {
    bind(function);
    return result;
  }
}
