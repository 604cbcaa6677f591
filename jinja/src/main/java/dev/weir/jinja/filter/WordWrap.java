package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Splitting;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code wordwrap} filter, which breaks lines as Python's textwrap does. */
final class WordWrap {
  private static final String LETTER = "[\\p{L}_]";
  private static final String WORD = "[\\p{L}\\p{N}_]";
  private static final String BESIDE_SPACE = "(?<=\\s)(?=\\S)|(?<=\\S)(?=\\s)";
  private static final String AFTER_HYPHEN =
      "(?<=" + LETTER + "-?" + LETTER + "-)(?=" + LETTER + "-?" + LETTER + ")";
  private static final String WORD_END = "[\\p{L}\\p{N}_!\"'&.,?]";
  private static final String BESIDE_DASH =
      "(?<=" + WORD_END + ")(?=-{2,9}" + WORD + ")|(?<=" + WORD_END + "-{2,9})(?=" + WORD + ")";

  private final int width;
  private final boolean breaksWords;
  private final boolean breaksAtHyphens;
  private final String newline;
  private final Pattern boundary;

  WordWrap(Parameters parameters) {
    width = Sizes.checkCharacters((double) parameters.integer("width", 79));
    breaksWords = Values.truthy(parameters.get("break_long_words", true));
    breaksAtHyphens = Values.truthy(parameters.get("break_on_hyphens", true));
    newline = parameters.text("wrapstring", "\n");
    boundary =
        Pattern.compile(
            breaksAtHyphens
                ? String.join("|", BESIDE_SPACE, AFTER_HYPHEN, BESIDE_DASH)
                : BESIDE_SPACE);
    if (width == 0) {
      throw new TemplateException("wordwrap needs a width of 1 or more");
    }
  }

  String wrap(String text) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : Splitting.lines(text)) {
      int first = lines.size();
      Deque<String> chunks = new ArrayDeque<>(Arrays.asList(boundary.split(paragraph, -1)));
      while (!chunks.isEmpty()) {
        if (lines.size() > first && chunks.getFirst().isBlank()) {
          chunks.removeFirst();
        }
        String line = nextLine(chunks);
        if (!line.isEmpty()) {
          lines.add(line);
        }
      }
      if (lines.size() == first) {
        lines.add("");
      }
    }
    return Text.join(newline, lines);
  }

  private String nextLine(Deque<String> chunks) {
    List<String> taken = new ArrayList<>();
    int room = width;
    while (!chunks.isEmpty() && Text.length(chunks.getFirst()) <= room) {
      room -= Text.length(chunks.getFirst());
      taken.add(chunks.removeFirst());
    }
    if (!chunks.isEmpty()
        && Text.length(chunks.getFirst()) > width
        && (breaksWords || taken.isEmpty())) {
      String word = chunks.removeFirst();
      int cut = breaksWords ? cut(word, room) : word.length();
      taken.add(word.substring(0, cut));
      if (cut < word.length()) {
        chunks.addFirst(word.substring(cut));
      }
    }
    if (!taken.isEmpty() && taken.get(taken.size() - 1).isBlank()) {
      taken.remove(taken.size() - 1);
    }
    return String.join("", taken);
  }

  private int cut(String word, int room) {
    int end = word.offsetByCodePoints(0, room);
    int hyphen = breaksAtHyphens ? word.lastIndexOf('-', end - 1) : -1;
    return hyphen > 0 && !word.substring(0, hyphen).replace("-", "").isEmpty() ? hyphen + 1 : end;
  }
}
