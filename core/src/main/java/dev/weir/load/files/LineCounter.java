package dev.weir.load.files;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Counts the lines of the text that passes through, and watches for what makes it irregular. */
final class LineCounter extends FilterOutputStream {
  private static final byte ORDINARY = 'x';

  private long feeds;
  private long lines;
  private byte previous = '\n';
  private boolean afterQuote;
  private boolean regular = true;

  LineCounter(OutputStream next) {
    super(next);
  }

  long lines() {
    return lines;
  }

  boolean isRegular() {
    return regular;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    int end = offset + length;
    int index = offset;
    while (index < end) {
      // Every byte of every delivery comes through here, and those above the quote are all alike.
      int start = index;
      while (index < end && (bytes[index] & 0xff) > '"') {
        index++;
      }
      if (index > start) {
        see(ORDINARY);
      }
      if (index < end) {
        see(bytes[index++]);
      }
    }
  }

  private void see(byte value) {
    if ((previous == '\r' && value != '\n') || (afterQuote && previous == ' ' && value == '"')) {
      regular = false;
    }
    if (value == '\n') {
      feeds++;
    } else if (value != '\r') {
      lines = feeds + 1;
    }
    afterQuote = value == '"' || (afterQuote && value == ' ');
    previous = value;
  }
}
