package dev.weir.project.parse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the calls of {@code dbt.ref}, {@code dbt.source} and {@code dbt.config} in a Python model.
 * Weir never runs one, but it must have its place in the graph for a selection to leave it out.
 */
final class PythonCalls {
  private static final Pattern CALL = Pattern.compile("\\bdbt\\.((?:ref|source|config)\\s*\\()");
  private static final Pattern COMMENT = Pattern.compile("(?m)#[^'\"\\n]*$|^\\s*#.*$");

  private PythonCalls() {}

  /** A template that makes the same calls. dbt allows them only literals, which Jinja can read. */
  static String asTemplate(String python) {
    String code = COMMENT.matcher(python).replaceAll("");
    StringBuilder template = new StringBuilder("{{ config(materialized='table') }}");
    Matcher call = CALL.matcher(code);
    while (call.find()) {
      int end = call.end();
      for (int depth = 1; depth > 0 && end < code.length(); end++) {
        depth += code.charAt(end) == '(' ? 1 : code.charAt(end) == ')' ? -1 : 0;
      }
      template.append("{{ ").append(code, call.start(1), end).append(" }}");
    }
    return template.toString();
  }
}
