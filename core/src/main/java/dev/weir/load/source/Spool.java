package dev.weir.load.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * Carries rows of text from Java to the engine through a file, so they do not gather in the heap.
 * Null and the empty text stay apart. Bytes travel as hexadecimal digits and nested values as JSON,
 * for a {@link Field}'s expression to undo.
 */
public final class Spool implements AutoCloseable {
  /** The most bytes in one row. */
  public static final int LONGEST_ROW = 256 << 20;

  /**
   * The engine is slow to undo doubled quotes, so the quote is a character that texts seldom have.
   */
  public static final char QUOTE = 1;

  private static final int USUAL_LONGEST_ROW = 2 << 20;

  private final Path file;
  private final int width;
  private final OutputStream output;
  private final byte[] buffer = new byte[1 << 16];
  private final Checksum high = new CRC32();
  private final Checksum low = new CRC32C();
  private long fingerprint;
  private int buffered;
  private int summed;
  private long flushed;
  private long rowStart;
  private long longestRow;
  private long rows;
  private boolean inRow;

  /**
   * The engine's threads guess where their rows begin, and may take a line of a value for a row. So
   * only one thread reads such a file.
   */
  private boolean hasLineBreaks;

  /** A spool of so many columns, in a file such as {@link FeedContext#newFile} gives. */
  public Spool(Path file, int width) {
    this.file = file;
    this.width = width;
    try {
      this.output = Files.newOutputStream(file);
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
    // Without a header, the engine would take a byte-order mark off the first value.
    byte[] header = (columns("%s") + "\n").getBytes(UTF_8);
    put(header, 0, header.length);
    endChecksum();
  }

  /** The name of a column of {@link #query}, counted from 0. */
  public static String column(int index) {
    return "field" + index;
  }

  /** Adds the next value of the current row. */
  public void add(@Nullable String text) {
    addUtf8(text == null ? null : text.getBytes(UTF_8));
  }

  /** As {@link #add}, for bytes that are known to be valid UTF-8. */
  public void addUtf8(byte @Nullable [] text) {
    if (inRow) {
      put(',');
    }
    inRow = true;
    if (text != null) {
      put(QUOTE);
      int start = 0;
      for (int index = nextSpecial(text, 0);
          index < text.length;
          index = nextSpecial(text, index + 1)) {
        if (text[index] == QUOTE) {
          put(text, start, index + 1);
          start = index;
        } else {
          hasLineBreaks = true;
        }
      }
      put(text, start, text.length);
      put(QUOTE);
    }
  }

  public void endRow() {
    put('\n');
    inRow = false;
    rows++;
    fingerprint += endChecksum();
    longestRow = Math.max(longestRow, flushed + buffered - rowStart);
    rowStart = flushed + buffered;
    if (longestRow > LONGEST_ROW) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED, "Row %d is larger than %d MiB.", rows, LONGEST_ROW >> 20)
          .withHint("Leave the row, or its largest column, out of the load's source.")
          .toException();
    }
  }

  /**
   * Adds a whole row that is in CSV already: UTF-8, with {@link #QUOTE}, null unquoted and empty, a
   * line feed last.
   */
  public void addCsvRow(byte[] line) {
    for (int index = nextSpecial(line, 0);
        index < line.length - 1;
        index = nextSpecial(line, index + 1)) {
      hasLineBreaks |= line[index] != QUOTE;
    }
    put(line, 0, line.length - 1);
    endRow();
  }

  public long rows() {
    return rows;
  }

  /** Changes with the rows, and not with their order. */
  public String fingerprint() {
    return Long.toHexString(fingerprint);
  }

  /** Ends the writing, and gives a query of the rows. Every column is a varchar. */
  public String query() {
    close();
    if (rows == 0) {
      return "select " + columns("null::varchar as %s") + " where false";
    }
    long longest = Math.max(USUAL_LONGEST_ROW, longestRow + 1);
    return """
        from read_csv(%s, columns = {%s}, auto_detect = false, header = true, delim = ',',
          quote = chr(%3$d), escape = chr(%3$d), new_line = '\\n', allow_quoted_nulls = false,
          compression = 'none', hive_partitioning = false, max_line_size = %4$d, buffer_size = %5$d,
          parallel = %6$b)"""
        .formatted(
            Sql.path(file),
            columns("%s: 'varchar'"),
            (int) QUOTE,
            longest,
            2 * longest + (4 << 20),
            !hasLineBreaks);
  }

  @Override
  public void close() {
    try (output) {
      flush();
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }

  private String columns(String form) {
    return IntStream.range(0, width)
        .mapToObj(index -> form.formatted(column(index)))
        .collect(Collectors.joining(", "));
  }

  /** The index of the next quote or line break, or the length. */
  private static int nextSpecial(byte[] text, int from) {
    int index = Bytes.nextControl(text, from);
    while (index < text.length
        && text[index] != QUOTE
        && text[index] != '\n'
        && text[index] != '\r') {
      index = Bytes.nextControl(text, index + 1);
    }
    return index;
  }

  private void put(int octet) {
    if (buffered == buffer.length) {
      flush();
    }
    buffer[buffered++] = (byte) octet;
  }

  private void put(byte[] bytes, int from, int to) {
    for (int start = from; start < to; ) {
      if (buffered == buffer.length) {
        flush();
      }
      int length = Math.min(to - start, buffer.length - buffered);
      System.arraycopy(bytes, start, buffer, buffered, length);
      buffered += length;
      start += length;
    }
  }

  private void updateChecksum() {
    high.update(buffer, summed, buffered - summed);
    low.update(buffer, summed, buffered - summed);
    summed = buffered;
  }

  /** Checksums are linear, so two changes could cancel out in their sum unless they are mixed. */
  private long endChecksum() {
    updateChecksum();
    long mixed = (high.getValue() << 32 | low.getValue()) * 0x9E3779B97F4A7C15L;
    high.reset();
    low.reset();
    return (mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L;
  }

  private void flush() {
    updateChecksum();
    int length = buffered;
    buffered = 0;
    summed = 0;
    flushed += length;
    try {
      if (length > 0) {
        output.write(buffer, 0, length);
      }
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }

  private WeirException cannotWrite(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "Rows cannot be spooled here (%s).", failure)
        .at(Location.of(file.toString()))
        .withHint("See that the disk has room.")
        .toException(failure);
  }
}
