package dev.weir.project.select;

import dev.weir.project.manifest.Hook;
import dev.weir.project.yaml.Yaml;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Compares values of two manifests, past the ways in which Weir and dbt write the same thing. */
final class Likeness {
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d.*)?");
  private static final Pattern ZERO_TIME = Pattern.compile("(?:[T ]00:00:00)?(?:Z|\\+00:00)?$");

  private Likeness() {}

  static boolean same(Yaml left, Yaml right) {
    return essence(left).equals(essence(right));
  }

  static boolean sameUnder(Yaml left, Yaml right, String... keys) {
    return Arrays.stream(keys).allMatch(key -> same(left.get(key), right.get(key)));
  }

  /**
   * A value with all that is null or empty left out, and each single value as text less its last
   * line breaks, which dbt drops when it renders YAML.
   */
  static Object essence(Yaml value) {
    if (value.key().matches("p(re|ost)[-_]hook")) {
      return value.oneOrMore().stream()
          .map(Hook::of)
          .map(hook -> hook.transaction() + hook.sql().strip())
          .toList();
    }
    if (value.isMapping()) {
      Map<String, Object> entries = new TreeMap<>();
      value.entries().forEach((key, each) -> entries.put(key, essence(each)));
      entries.values().removeIf(""::equals);
      return entries.isEmpty() ? "" : entries;
    }
    if (value.isList()) {
      return value.items().isEmpty() ? "" : value.items().stream().map(Likeness::essence).toList();
    }
    String text = value.isNull() ? "" : String.valueOf(value.plain()).replaceFirst("\\n+$", "");
    return TIME.matcher(text).matches()
        ? ZERO_TIME.matcher(text).replaceFirst("").replace('T', ' ')
        : text;
  }
}
