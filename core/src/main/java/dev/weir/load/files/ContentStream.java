package dev.weir.load.files;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A file's unpacked bytes, and their digest once all are read.
 *
 * <p>The digest is the length and two different checksums. They run at the speed of memory under
 * the quick compiler that Weir starts with, where SHA-256 would take longer than the load.
 */
final class ContentStream extends InputStream {
  private final SourceFile file;
  private final FileKind kind;
  private final Cancellation cancellation;
  private final InputStream stored;
  private final CRC32 first = new CRC32();
  private final CRC32C second = new CRC32C();
  private @Nullable InputStream unpacked;
  private long length;

  ContentStream(SourceFile file, InputStream stored, FileKind kind, Cancellation cancellation) {
    this.file = file;
    this.kind = kind;
    this.cancellation = cancellation;
    this.stored = stored;
  }

  String digest() {
    HexFormat hex = HexFormat.of();
    return length
        + "-"
        + hex.toHexDigits((int) first.getValue())
        + hex.toHexDigits((int) second.getValue());
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int wanted) throws IOException {
    cancellation.check();
    int count = readUnpacked(buffer, offset, wanted);
    if (count > 0) {
      first.update(buffer, offset, count);
      second.update(buffer, offset, count);
      length += count;
    }
    file.requireModest(length);
    return count;
  }

  private int readUnpacked(byte[] buffer, int offset, int wanted) throws IOException {
    try {
      if (unpacked == null) {
        unpacked = kind.unpacked(stored);
      }
      return unpacked.read(buffer, offset, wanted);
    } catch (IOException failure) {
      if (!kind.isPacked()) {
        throw failure;
      }
      throw new BadFileException(
          ErrorCode.UNREADABLE_FILE,
          Location.of(file.name()),
          "The archive is truncated or damaged"
              + (failure.getMessage() == null ? "." : " (" + failure.getMessage() + ")."),
          "If it is still being written, run again later; if not, have it sent again.");
    }
  }

  @Override
  public void close() throws IOException {
    (unpacked == null ? stored : unpacked).close();
  }
}
