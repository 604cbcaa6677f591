package dev.weir.jinja;

import dev.weir.jinja.syntax.Statement;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what a template, macro or block writes. */
sealed class Output {
  private final StringBuilder text = new StringBuilder();
  private final int limit;

  Output(Limits limits) {
    this.limit = limits.outputCharacters();
  }

  /** Writes the template's own text. */
  void data(Statement.Data data) {
    append(data.text());
  }

  /** Writes a value that the given line computed. */
  void value(Object value, int line) {
    append(Values.str(value));
  }

  private void append(String part) {
    if (part.length() > limit - text.length()) {
      throw new TemplateException(
          TemplateException.Kind.LIMIT, "the output would have more than " + limit + " characters");
    }
    text.append(part);
  }

  final int length() {
    return text.length();
  }

  final String text() {
    return text.toString();
  }

  /** Output that remembers the line of each part. */
  static final class Mapped extends Output {
    private final List<Rendered.Span> spans = new ArrayList<>();

    Mapped(Limits limits) {
      super(limits);
    }

    @Override
    void data(Statement.Data data) {
      mark(data.line(), data.text().indexOf('\n') >= 0);
      super.data(data);
    }

    @Override
    void value(Object value, int line) {
      mark(line, false);
      super.value(value, line);
    }

    private void mark(int line, boolean verbatim) {
      Rendered.Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
      if (last != null && last.offset() == length()) {
        spans.set(spans.size() - 1, new Rendered.Span(length(), line, verbatim));
      } else if (last == null || verbatim || last.verbatim() || last.line() != line) {
        // Past this many parts the map would outweigh the text, so the rest share one line.
        if (spans.size() <= Sizes.MAX_ITEMS) {
          spans.add(new Rendered.Span(length(), line, verbatim && spans.size() < Sizes.MAX_ITEMS));
        }
      }
    }

    Rendered rendered(int firstLine) {
      return new Rendered(text(), spans, firstLine);
    }
  }

  /** Output that stays a value, never printed, while that value is all there is. */
  static final class Native extends Output {
    private @Nullable Object only;
    private boolean empty = true;

    Native(Limits limits) {
      super(limits);
    }

    @Override
    void data(Statement.Data data) {
      value(data.text(), data.line());
    }

    @Override
    void value(Object value, int line) {
      if (empty) {
        only = value;
        empty = false;
        return;
      } else if (only != null) {
        super.value(only, line);
        only = null;
      }
      super.value(value, line);
    }

    Object result() {
      return only != null ? only : text();
    }
  }
}
