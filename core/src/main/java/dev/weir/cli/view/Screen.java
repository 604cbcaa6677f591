package dev.weir.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Json;
import dev.weir.base.Problem;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Prints lines to one sink, in UTF-8. Printing never throws, so that a reader who leaves cannot
 * break a run; the sink remembers the failure.
 */
public final class Screen {
  private final Sink sink;
  private final PrintStream printer;
  private final boolean coloured;
  private final UnaryOperator<String> mask;

  private Screen(Sink sink, boolean coloured, UnaryOperator<String> mask) {
    this.sink = sink;
    this.printer = new PrintStream(sink, false, UTF_8);
    this.coloured = coloured;
    this.mask = mask;
  }

  public static Screen monochrome(Sink sink) {
    return new Screen(sink, false, UnaryOperator.identity());
  }

  /** Has colours if the sink is a terminal. */
  public static Screen colourful(Sink sink) {
    return new Screen(sink, sink.isTerminal(), UnaryOperator.identity());
  }

  /** This screen, with secrets masked in all that it prints but data for another program. */
  public Screen masking(UnaryOperator<String> secrets) {
    return new Screen(sink, coloured, secrets);
  }

  public boolean isTerminal() {
    return sink.isTerminal();
  }

  public int width() {
    return sink.width();
  }

  public void print(Line line) {
    print(List.of(line));
  }

  public void print(List<Line> lines) {
    redraw(0, lines);
  }

  public void printError(Problem problem) {
    print(Problems.error(problem));
  }

  /** Prints a value as one line of JSON. */
  public void printJson(Object value) {
    write(Line.of(Json.write(value, mask)).plain() + "\n");
  }

  /** Prints text for another program to read: exactly as it is, except to a terminal. */
  public void printData(String text) {
    if (isTerminal()) {
      print(Line.paragraph(text));
    } else {
      write(text + "\n");
    }
  }

  /**
   * A stream for a large result, which the caller closes. Bytes pass exactly as they are, except to
   * a terminal, where they are shown as lines of text.
   */
  public OutputStream dataStream() {
    return isTerminal() ? new TerminalData() : sink;
  }

  /** Erases the last lines of a terminal and prints others, in one write so nothing flickers. */
  void redraw(int erased, List<Line> lines) {
    StringBuilder text = new StringBuilder(erased > 0 ? "\r\033[" + erased + "A\033[J" : "");
    for (Line line : lines) {
      // Masked first, since wrapping may part the words of a secret.
      for (Line part : line.masked(mask).wrapped(width())) {
        text.append(coloured ? part.coloured() : part.plain()).append('\n');
      }
    }
    write(text.toString());
  }

  private void write(String text) {
    printer.print(text);
    printer.flush();
  }

  private final class TerminalData extends OutputStream {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    @Override
    public void write(int value) {
      if (value == '\n') {
        printPending();
      } else {
        pending.write(value);
      }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int index = offset; index < offset + length; index++) {
        write(bytes[index]);
      }
    }

    @Override
    public void close() {
      if (pending.size() > 0) {
        printPending();
      }
    }

    private void printPending() {
      print(Line.of(pending.toString(UTF_8)));
      pending.reset();
    }
  }
}
