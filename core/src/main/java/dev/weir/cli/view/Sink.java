package dev.weir.cli.view;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Standard output or standard error. It remembers a failed write, whoever catches it. */
public final class Sink extends OutputStream {
  private final OutputStream stream;
  private final OptionalInt terminalWidth;
  private volatile @Nullable IOException failure;

  private Sink(OutputStream stream, OptionalInt terminalWidth) {
    this.stream = new BufferedOutputStream(stream, 1 << 16);
    this.terminalWidth = terminalWidth;
  }

  /** A file or a pipe. */
  public static Sink plain(OutputStream stream) {
    return new Sink(stream, OptionalInt.empty());
  }

  public static Sink terminal(OutputStream stream, int width) {
    return new Sink(stream, OptionalInt.of(width));
  }

  public boolean isTerminal() {
    return terminalWidth.isPresent();
  }

  /** The cells in a line. Only a terminal has a limit. */
  int width() {
    return terminalWidth.orElse(Integer.MAX_VALUE);
  }

  public Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the reader has gone away, as {@code head} does when it has seen enough. */
  public boolean isAbandoned() {
    return failure().map(IOException::getMessage).filter("Broken pipe"::equals).isPresent();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException failed) {
      failure = failed;
      throw failed;
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      stream.flush();
    } catch (IOException failed) {
      failure = failed;
      throw failed;
    }
  }

  /** Flushes. The stream stays open, since it belongs to the process. */
  @Override
  public void close() throws IOException {
    flush();
  }
}
