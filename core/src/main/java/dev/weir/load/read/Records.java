package dev.weir.load.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Splits lines into records, and knows where each began. The engine's reader is far quicker, but it
 * cannot tell physical lines, and an unclosed quote makes it give up the rest of the file.
 */
final class Records {
  private final Supplier<@Nullable String> source;
  private final Dialect dialect;
  private final Deque<String> unread = new ArrayDeque<>();
  private final List<String> taken = new ArrayList<>();
  private long nextLine;
  private String line = "";
  private int position;
  private long size;

  /**
   * One record.
   *
   * @param text as it stands in the file, without its last line break
   * @param fields none if its quotes are broken; such a record is one line, whatever follows
   * @param spaced whether a space or a quote follows each delimiter
   * @param fault why a sheet's row is unreadable; else empty
   */
  record Entry(
      long firstLine,
      long lastLine,
      String text,
      List<String> fields,
      boolean spaced,
      String fault) {
    boolean isBroken() {
      return fields.isEmpty();
    }

    boolean isBlank() {
      return !isBroken() && width() == 0;
    }

    /** The number of fields up to the last that holds more than spaces. */
    int width() {
      int width = fields.size();
      while (width > 0 && isSpaces(fields.get(width - 1))) {
        width--;
      }
      return width;
    }

    private static boolean isSpaces(String field) {
      return field.isEmpty()
          || (field.charAt(0) == ' ' && field.chars().allMatch(each -> each == ' '));
    }
  }

  /**
   * @param source gives each line with its line break, and then null
   */
  Records(Supplier<@Nullable String> source, long firstLine, Dialect dialect) {
    this.source = source;
    this.nextLine = firstLine;
    this.dialect = dialect;
  }

  static Records of(List<String> lines, long firstLine, Dialect dialect) {
    Iterator<String> each = lines.iterator();
    return new Records(() -> each.hasNext() ? each.next() : null, firstLine, dialect);
  }

  /** The records below the header of a file that has not been read from yet. */
  static Records below(TextLayout layout, Lines lines) {
    for (long line = 0; line < layout.headerLine(); line++) {
      lines.next();
    }
    return new Records(lines::next, layout.headerLine() + 1, layout.dialect());
  }

  /** The next record, or null after the last. */
  @Nullable Entry next() {
    taken.clear();
    size = 0;
    if (!takeLine()) {
      return null;
    }
    List<String> fields = new ArrayList<>();
    boolean spaced = true;
    while (true) {
      String field = opensQuote() ? quotedField() : bareField();
      if (field == null) {
        while (taken.size() > 1) {
          unread.addFirst(taken.remove(taken.size() - 1));
        }
        return entry(List.of(), spaced);
      }
      fields.add(field);
      if (position >= Lines.lengthOf(line)) {
        return entry(fields, spaced);
      }
      position++;
      spaced &=
          line.startsWith(" ", position)
              || (!dialect.quote().isEmpty() && line.startsWith(dialect.quote(), position));
    }
  }

  private Entry entry(List<String> fields, boolean spaced) {
    String text = String.join("", taken);
    long first = nextLine;
    nextLine += taken.size();
    return new Entry(
        first, nextLine - 1, text.substring(0, Lines.lengthOf(text)), fields, spaced, "");
  }

  private boolean takeLine() {
    String next = unread.isEmpty() ? source.get() : unread.removeFirst();
    if (next == null) {
      return false;
    }
    taken.add(next);
    size += next.length();
    line = next;
    position = 0;
    return true;
  }

  private String bareField() {
    int start = position;
    int delimiter = line.indexOf(dialect.delimiter(), start);
    position = delimiter < 0 ? Lines.lengthOf(line) : delimiter;
    return line.substring(start, position);
  }

  /** As in the engine's reader, one space may stand before the quote. */
  private boolean opensQuote() {
    int quote = isPadding(position) ? position + 1 : position;
    if (dialect.quote().isEmpty() || !line.startsWith(dialect.quote(), quote)) {
      return false;
    }
    position = quote + 1;
    return true;
  }

  /** Null if the quote is never closed, or if more text follows the closing one. */
  private @Nullable String quotedField() {
    char quote = dialect.quote().charAt(0);
    int escape = dialect.escape().isEmpty() ? -1 : dialect.escape().charAt(0);
    StringBuilder value = new StringBuilder();
    while (true) {
      if (position == line.length() && (!takeLine() || size > Lines.MAX_BYTES)) {
        return null;
      }
      char current = line.charAt(position++);
      int following = position < line.length() ? line.charAt(position) : -2;
      if (current == escape && (following == quote || following == escape)) {
        value.append(line.charAt(position++));
      } else if (current != quote) {
        value.append(current);
      } else {
        break;
      }
    }
    while (isPadding(position)) {
      position++;
    }
    boolean ends =
        position >= Lines.lengthOf(line) || line.startsWith(dialect.delimiter(), position);
    return ends ? value.toString() : null;
  }

  private boolean isPadding(int index) {
    return line.startsWith(" ", index) && !dialect.delimiter().equals(" ");
  }
}
