package dev.weir.project.files;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The rules of a .dbtignore file, which is written like a .gitignore. The last match wins. */
final class IgnoreRules {
  private final List<Rule> rules = new ArrayList<>();

  private record Rule(Predicate<String> matches, boolean ignores) {}

  IgnoreRules(String text) {
    text.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .forEach(line -> rules.add(rule(line)));
  }

  private static Rule rule(String line) {
    boolean negated = line.startsWith("!");
    String written = line.substring(negated || line.startsWith("\\") ? 1 : 0);
    boolean folder = written.endsWith("/");
    String name = folder ? written.substring(0, written.length() - 1) : written;
    String pattern = name.startsWith("/") ? name.substring(1) : name;
    String anchored = name.contains("/") ? pattern : "**/" + pattern;
    Predicate<String> inside = Wildcards.path(anchored + "/**");
    return new Rule(folder ? inside : inside.or(Wildcards.path(anchored)), !negated);
  }

  /** Whether a file, named relative to its package, is ignored. */
  boolean ignores(String file) {
    for (int index = rules.size() - 1; index >= 0; index--) {
      if (rules.get(index).matches().test(file)) {
        return rules.get(index).ignores();
      }
    }
    return false;
  }
}
