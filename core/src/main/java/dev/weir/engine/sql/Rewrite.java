package dev.weir.engine.sql;

import dev.weir.engine.SqlException;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A stretch of SQL with some pieces replaced, whose errors point into the text as it was written.
 */
public final class Rewrite {
  private record Edit(int start, int end, String text) {}

  private final String source;
  private final int from;
  private final int to;
  private final SortedMap<Integer, Edit> edits = new TreeMap<>();

  /** Begins with the chars of a source from one offset up to another. */
  public Rewrite(String source, int from, int to) {
    this.source = source;
    this.from = from;
    this.to = to;
  }

  /** Replaces some tokens of the source. Replacements must not overlap, but a start may recur. */
  public Rewrite replace(Token first, Token last, String text) {
    edits.put(first.start(), new Edit(first.start(), last.end(), text));
    return this;
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    int copied = from;
    for (Edit edit : edits.values()) {
      text.append(source, copied, edit.start()).append(edit.text());
      copied = edit.end();
    }
    return text.append(source, copied, to).toString();
  }

  /** Hands the text to some work. A {@link SqlException} from it comes out as the source's. */
  public <T> T run(Function<String, T> work) {
    String text = text();
    try {
      return work.apply(text);
    } catch (SqlException failure) {
      OptionalInt offset = failure.offsetIn(text);
      int position = offset.isPresent() ? sourceOffset(offset.getAsInt()) : -1;
      throw failure.in(source, position);
    }
  }

  private int sourceOffset(int offset) {
    int position = from + offset;
    for (Edit edit : edits.values()) {
      if (position < edit.start() + edit.text().length()) {
        return Math.min(position, edit.start());
      }
      position += edit.end() - edit.start() - edit.text().length();
    }
    return position;
  }
}
