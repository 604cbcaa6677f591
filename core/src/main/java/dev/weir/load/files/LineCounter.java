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
      if (!afterQuote || bytes[index] > '"') {
        while (index < end - Long.BYTES && areOrdinary(bytes, index)) {
          index += Long.BYTES;
        }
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

  /** Whether none of eight bytes is a control character up to CR, or a quote before a space. */
  private static boolean areOrdinary(byte[] bytes, int index) {
    long word = (long) WORDS.get(bytes, index);
    long pairs = (word ^ (ONES * '"')) | ((long) WORDS.get(bytes, index + 1) ^ (ONES * ' '));
    // Subtracting sets a top bit that was clear only in a word that has a lesser byte.
    long lesser = ((word - ONES * ('\r' + 1)) & ~word) | ((pairs - ONES) & ~pairs);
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
