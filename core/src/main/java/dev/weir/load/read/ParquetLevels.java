package dev.weir.load.read;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Levels of repetition or definition in Parquet's mix of runs and bit-packed groups. */
final class ParquetLevels {
  private static final int GROUP = 8;

  private ParquetLevels() {}

  /** A column whose highest level is 0 stores none. */
  static int[] decode(ByteBuffer stored, int highest, int count) {
    int[] levels = new int[count];
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    for (int next = 0; width > 0 && next < count; ) {
      int header = readNumber(stored);
      int length = header >>> 1;
      if (header % 2 == 0) {
        int end = (int) Math.min(count, (long) next + length);
        Arrays.fill(levels, next, end, Byte.toUnsignedInt(stored.get()));
        next = end;
        continue;
      }
      for (int group = 0; group < length && next < count; group++) {
        long bits = 0;
        for (int index = 0; index < width && stored.hasRemaining(); index++) {
          bits |= Byte.toUnsignedLong(stored.get()) << (index * Byte.SIZE);
        }
        for (int index = 0; index < GROUP && next < count; index++) {
          levels[next++] = (int) (bits >>> (index * width)) & ((1 << width) - 1);
        }
      }
    }
    return levels;
  }

  /** As runs alone. */
  static byte[] encode(int[] levels) {
    ByteArrayOutputStream runs = new ByteArrayOutputStream();
    for (int start = 0, end = 0; start < levels.length; start = end) {
      while (end < levels.length && levels[end] == levels[start]) {
        end++;
      }
      int header = (end - start) << 1;
      for (; header >= 0x80; header >>>= 7) {
        runs.write(header | 0x80);
      }
      runs.write(header);
      runs.write(levels[start]);
    }
    return runs.toByteArray();
  }

  private static int readNumber(ByteBuffer stored) {
    int number = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = stored.get();
      number |= (part & 0x7f) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }
}
