package dev.weir.jinja;

import dev.weir.jinja.value.Text;
import java.util.List;

/** A template's output, and the line of the template that each part came from. */
public final class Rendered {
  private final String text;
  private final List<Span> spans;
  private final int firstLine;

  /**
   * Output from an offset up to the next span.
   *
   * @param verbatim whether it is the template's own text, whose lines are the template's lines
   */
  record Span(int offset, int line, boolean verbatim) {}

  Rendered(String text, List<Span> spans, int firstLine) {
    this.text = text;
    this.spans = spans;
    this.firstLine = firstLine;
  }

  public String text() {
    return text;
  }

  /**
   * The line that wrote the character at an offset. What a macro wrote has the line of its call.
   */
  public int lineAt(int offset) {
    int place = Math.min(offset, text.length() - 1);
    for (int index = spans.size() - 1; index >= 0; index--) {
      Span span = spans.get(index);
      if (span.offset() <= place) {
        return span.line() + (span.verbatim() ? Text.countLines(text, span.offset(), place) : 0);
      }
    }
    return firstLine;
  }
}
