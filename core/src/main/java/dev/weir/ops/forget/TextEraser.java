package dev.weir.ops.forget;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Takes some values out of texts, whatever their case. Its time does not grow with their number,
 * since only those whose beginning a text has are looked for.
 */
final class TextEraser implements UnaryOperator<String> {
  private static final String BEFORE = "(^|[^\\w.+@-]|\\\\[nrt]|\\.\\.)";
  private static final String AFTER =
      "($|_|[^\\w.@-]|[.-]($|\\W)|\\.(csv|tsv|txt|jsonl?|parquet|avro|xlsx|pdf|docx?|eml|html?|gz)\\b)";
  private static final int BEGINNING = 8;

  private final Map<String, List<String>> byBeginning = new HashMap<>();
  private final List<String> brief = new ArrayList<>();
  private final Function<List<String>, String> expression;

  /**
   * @param expression matches any of some values in its second group, and their sides in the first
   *     and the third
   */
  private TextEraser(Collection<String> values, Function<List<String>, String> expression) {
    this.expression = expression;
    for (String value : values) {
      String folded = value.toLowerCase(Locale.ROOT);
      if (folded.length() < BEGINNING) {
        brief.add(value);
      } else {
        byBeginning
            .computeIfAbsent(folded.substring(0, BEGINNING), any -> new ArrayList<>())
            .add(value);
      }
    }
  }

  /** For values that stand by themselves, and are no part of a longer word or address. */
  static TextEraser ofWords(Collection<String> values) {
    return new TextEraser(values, TextEraser::words);
  }

  /** For values that a message quotes, or gives as those of a key. */
  static TextEraser ofQuotes(Collection<String> values) {
    return new TextEraser(
        values, some -> "(?i)(['\"]|= )(%s)(\\\\?['\"]|,|$| has )".formatted(alternatives(some)));
  }

  /** The expression of {@link #ofWords} for one value or more. The engine reads it as Java does. */
  static String words(List<String> values) {
    return "(?i)" + BEFORE + "(" + alternatives(values) + ")" + AFTER;
  }

  @Override
  public String apply(String text) {
    String folded = text.toLowerCase(Locale.ROOT);
    Set<String> candidates = new TreeSet<>();
    brief.stream()
        .filter(value -> folded.contains(value.toLowerCase(Locale.ROOT)))
        .forEach(candidates::add);
    for (int start = 0; start + BEGINNING <= folded.length(); start++) {
      candidates.addAll(
          byBeginning.getOrDefault(folded.substring(start, start + BEGINNING), List.of()));
    }
    if (candidates.isEmpty()) {
      return text;
    }
    Pattern pattern =
        Pattern.compile(expression.apply(List.copyOf(candidates)), Pattern.UNICODE_CASE);
    // Twice, since neighbours share the character between them.
    String replacement = "$1" + People.GONE + "$3";
    return pattern.matcher(pattern.matcher(text).replaceAll(replacement)).replaceAll(replacement);
  }

  private static String alternatives(List<String> values) {
    return values.stream().map(Pattern::quote).collect(Collectors.joining("|"));
  }
}
