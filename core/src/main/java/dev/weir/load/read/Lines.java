package dev.weir.load.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The physical lines of a UTF-8 text, each with its own ending: LF, CRLF or CR. */
final class Lines implements AutoCloseable {
  static final int MAX_BYTES = 16 << 20;

  private final Content content;
  private final InputStream input;
  private byte[] buffer = new byte[16 << 10];
  private int start;
  private int end;
  private long number;
  private long unended;

  Lines(Content content) {
    this.content = content;
    try {
      this.input = new FileInputStream(content.path().toFile());
    } catch (IOException failure) {
      throw content.file().cannotRead(failure);
    }
  }

  /** Where a line ends, without its line break. */
  static int lengthOf(String line) {
    int length = line.endsWith("\n") ? line.length() - 1 : line.length();
    return length > 0 && line.charAt(length - 1) == '\r' ? length - 1 : length;
  }

  static Location place(Content content, long line) {
    return new Location(content.file().name(), (int) Math.min(line, Integer.MAX_VALUE));
  }

  /** The next line, or null after the last. */
  @Nullable String next() {
    number++;
    int length = 0;
    while (has(length)) {
      byte value = buffer[start + length++];
      if (value == '\n' || (value == '\r' && !(has(length) && buffer[start + length] == '\n'))) {
        break;
      }
    }
    if (length == 0) {
      return null;
    }
    String line = decode(length);
    start += length;
    if (lengthOf(line) == line.length()) {
      unended = number;
    }
    return number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
  }

  private String decode(int length) {
    String line = new String(buffer, start, length, StandardCharsets.UTF_8);
    if (line.indexOf('\uFFFD') >= 0) {
      byte[] again = line.getBytes(StandardCharsets.UTF_8);
      if (!Arrays.equals(again, 0, again.length, buffer, start, start + length)) {
        throw notUtf8(content, number);
      }
    }
    return line;
  }

  /** Whether a line that has been read is the last, and has no line break. */
  boolean isUnended(long line) {
    return line == unended;
  }

  static BadFileException cutOff(Content content, long line) {
    return new BadFileException(
        ErrorCode.UNREADABLE_FILE,
        place(content, line),
        "The file ends in the middle of a record, so it seems to be truncated.",
        "If it is still being written, run again later; if not, have it sent again.");
  }

  /** For a file that is known not to be UTF-8. It finds the line. */
  static BadFileException notUtf8(Content content) {
    try (Lines lines = new Lines(content)) {
      return notUtf8(content, Stream.generate(lines::next).takeWhile(Objects::nonNull).count());
    } catch (BadFileException fault) {
      return fault.problem().code() == ErrorCode.LIMIT_EXCEEDED ? notUtf8(content, 0) : fault;
    }
  }

  static BadFileException notUtf8(Content content, long line) {
    return new BadFileException(
        ErrorCode.UNREADABLE_FILE,
        place(content, line),
        "This line has bytes that are not UTF-8 text.",
        "Save the file as UTF-8, or give its load a 'from.encoding' such as windows-1252 or"
            + " utf-16.");
  }

  private boolean has(int offset) {
    return start + offset < end || fill();
  }

  private boolean fill() {
    int kept = end - start;
    if (kept > MAX_BYTES) {
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          place(content, number),
          "This line is longer than " + (MAX_BYTES >> 20) + " MiB.",
          "See that the file has one record a line, or deliver it as Parquet.");
    }
    byte[] next = kept == buffer.length ? new byte[Math.min(kept * 2, MAX_BYTES + 1)] : buffer;
    System.arraycopy(buffer, start, next, 0, kept);
    buffer = next;
    start = 0;
    try {
      end = kept + Math.max(0, input.read(buffer, kept, buffer.length - kept));
    } catch (IOException failure) {
      throw content.file().cannotRead(failure);
    }
    return end > kept;
  }

  @Override
  public void close() {
    try {
      input.close();
    } catch (IOException failure) {
      throw content.file().cannotRead(failure);
    }
  }
}
