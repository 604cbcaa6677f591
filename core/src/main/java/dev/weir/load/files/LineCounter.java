package dev.weir.load.files;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Counts the lines of the text that passes through, and watches for what makes it irregular. */
final class LineCounter extends FilterOutputStream {
  private static final byte ORDINARY = 'x';
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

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
      // Every byte of every delivery comes through here, so it takes eight at a time where it can.
      int start = index;
      while (!afterQuote
          && index <= end - Long.BYTES
          && isOrdinary((long) WORDS.get(bytes, index))) {
        index += Long.BYTES;
      }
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

  /** Whether none of eight bytes is a quote, or a control character up to the CR. */
  private static boolean isOrdinary(long word) {
    long quotes = word ^ (ONES * '"');
    // Subtracting sets the top bit, where it was clear, only in a word that has a lesser byte.
    long lesser = ((word - ONES * ('\r' + 1)) & ~word) | ((quotes - ONES) & ~quotes);
    return (lesser & (ONES << 7)) == 0;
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
