package dev.weir.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One line of styled text. Control characters are spelt out as it is made, so that no file name or
 * value can move the cursor, change colours or forge a line.
 */
public final class Line {
  public static final Line EMPTY = new Line(List.of());

  /** First and last code points of the main blocks that take two cells: East Asian and emoji. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF00, 0xFF60,
    0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
  };

  private record Span(Style style, String text) {}

  private final List<Span> spans;

  /** Whether the line may be broken at spaces. A command, to be copied, and a table may not. */
  private final boolean prose;

  private Line(List<Span> spans) {
    this(spans, false);
  }

  private Line(List<Span> spans, boolean prose) {
    this.spans = spans;
    this.prose = prose;
  }

  public static Line of(String text) {
    return of(Style.PLAIN, text);
  }

  public static Line of(Style style, String text) {
    return new Line(List.of(new Span(style, visible(text))));
  }

  /** The lines of a message that may have several. */
  public static List<Line> paragraph(String text) {
    return text.replace('\t', ' ').lines().map(Line::of).toList();
  }

  /** The same, to be wrapped at the edge of a terminal. */
  public static List<Line> prose(String text) {
    return paragraph(text).stream().map(line -> new Line(line.spans, true)).toList();
  }

  public Line then(String text) {
    return then(of(text));
  }

  public Line then(Style style, String text) {
    return then(of(style, text));
  }

  public Line then(Line rest) {
    List<Span> all = new ArrayList<>(spans);
    all.addAll(rest.spans);
    return new Line(all, prose || rest.prose);
  }

  public Line indented() {
    return of("  ").then(this);
  }

  /** The cells that the line takes in a terminal. */
  int width() {
    int width = 0;
    for (Span span : spans) {
      String text = span.text();
      for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
        width += cells(text.codePointAt(index));
      }
    }
    return width;
  }

  /** This line, or as much of it as fits and an ellipsis. */
  Line within(int limit) {
    if (width() <= limit) {
      return this;
    }
    List<Span> kept = new ArrayList<>();
    int room = limit - 1;
    for (Span span : spans) {
      String text = span.text();
      int end = 0;
      while (end < text.length() && cells(text.codePointAt(end)) <= room) {
        room -= cells(text.codePointAt(end));
        end = text.offsetByCodePoints(end, 1);
      }
      kept.add(new Span(span.style(), text.substring(0, end)));
      if (end < text.length()) {
        break;
      }
    }
    return new Line(kept).then(Style.FAINT, "…");
  }

  /** Prose broken at spaces to fit, with the same indent on each part. Words stay whole. */
  List<Line> wrapped(int room) {
    if (!prose || width() <= room) {
      return List.of(this);
    }
    Line indent = of(" ".repeat(Math.max(2, plain().length() - plain().stripLeading().length())));
    List<Line> lines = new ArrayList<>();
    Line line = EMPTY;
    for (Span span : spans) {
      for (String word : span.text().split("(?<=\\S)(?= )", -1)) {
        Line longer = line.then(span.style(), word);
        if (longer.width() > room && line.width() > indent.width()) {
          lines.add(line);
          longer = indent.then(span.style(), word.stripLeading());
        }
        line = longer;
      }
    }
    lines.add(line);
    return lines;
  }

  Line masked(UnaryOperator<String> mask) {
    List<Span> masked = new ArrayList<>();
    for (Span span : spans) {
      masked.add(new Span(span.style(), mask.apply(span.text())));
    }
    return new Line(masked, prose);
  }

  String plain() {
    StringBuilder text = new StringBuilder();
    for (Span span : spans) {
      text.append(span.text());
    }
    return text.toString();
  }

  String coloured() {
    StringBuilder text = new StringBuilder();
    for (Span span : spans) {
      text.append(span.style().paint(span.text()));
    }
    return text.toString();
  }

  /** The escapes are JSON's, so a line of JSON keeps its meaning. */
  private static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      switch (character) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> {
          if (Character.isISOControl(character) || rearrangesText(character)) {
            shown.append("\\u%04x".formatted((int) character));
          } else {
            shown.append(character);
          }
        }
      }
    }
    return shown.toString();
  }

  /** Unicode's line separators and its overrides of the writing direction. */
  private static boolean rearrangesText(char character) {
    return (character >= 0x2028 && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }

  private static int cells(int codePoint) {
    if (codePoint < 0x300) {
      return 1;
    }
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    for (int index = 0; index < WIDE.length; index += 2) {
      if (codePoint >= WIDE[index] && codePoint <= WIDE[index + 1]) {
        return 2;
      }
    }
    return 1;
  }
}
