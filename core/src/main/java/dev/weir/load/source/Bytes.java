package dev.weir.load.source;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches that every byte of a feed goes through, so they take eight at a time. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = ONES << 7;

  private Bytes() {}

  public static boolean areAscii(byte[] bytes) {
    long bits = 0;
    int index = 0;
    for (; index <= bytes.length - Long.BYTES; index += Long.BYTES) {
      bits |= (long) WORDS.get(bytes, index);
    }
    for (; index < bytes.length; index++) {
      bits |= bytes[index];
    }
    return (bits & TOP_BITS) == 0;
  }

  /** The index of the next control character up to CR, or the length. */
  static int nextControl(byte[] bytes, int from) {
    int index = from;
    for (; index <= bytes.length - Long.BYTES; index += Long.BYTES) {
      long word = (long) WORDS.get(bytes, index);
      // Subtracting sets a top bit that was clear only in a word that has a lesser byte.
      if (((word - ONES * ('\r' + 1)) & ~word & TOP_BITS) != 0) {
        break;
      }
    }
    while (index < bytes.length && (bytes[index] & 0xff) > '\r') {
      index++;
    }
    return index;
  }
}
