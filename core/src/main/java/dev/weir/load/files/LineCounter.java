package dev.weir.load.files;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Counts the lines of the text that passes through, up to the last one that is not empty. */
final class LineCounter extends FilterOutputStream {
  private static final long LINE_FEEDS = 0x0a0a0a0a0a0a0a0aL;
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
  private static final long ONES = 0x0101010101010101L;

  private long[] words = new long[0];
  private long feeds;
  private long lines;

  LineCounter(OutputStream next) {
    super(next);
  }

  long lines() {
    return lines;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    int end = offset + length;
    int trailing = 0;
    while (end > offset && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      trailing += bytes[--end] == '\n' ? 1 : 0;
    }
    if (end > offset) {
      feeds += count(bytes, offset, end);
      lines = feeds + 1;
    }
    feeds += trailing;
  }

  /** Looks at eight bytes at a time, since every byte of every delivery comes through here. */
  private long count(byte[] bytes, int start, int end) {
    int whole = (end - start) / Long.BYTES;
    if (words.length < whole) {
      words = new long[whole];
    }
    ByteBuffer.wrap(bytes, start, end - start).asLongBuffer().get(words, 0, whole);
    long count = 0;
    for (int index = 0; index < whole; index++) {
      long zeroWhereFeed = words[index] ^ LINE_FEEDS;
      long topBitWhereFeed = ~(((zeroWhereFeed & LOW_BITS) + LOW_BITS) | zeroWhereFeed | LOW_BITS);
      count += ((topBitWhereFeed >>> 7) * ONES) >>> 56;
    }
    for (int index = start + whole * Long.BYTES; index < end; index++) {
      count += bytes[index] == '\n' ? 1 : 0;
    }
    return count;
  }
}
