package dev.weir.load.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of an Avro container file. Avro's own reader takes a file that ends inside a block for
 * a whole one, and needs a native library for Snappy.
 */
final class AvroBlocks {
  private static final int MAX_BLOCK_BYTES = 128 << 20;
  static final int SNAPPY_WINDOW_BYTES = 64 << 10;

  private final SourceFile file;
  private final BinaryDecoder input;
  private final Map<String, byte[]> metadata = new HashMap<>();
  private final byte[] sync;
  private long unpacked;

  /** So many records, unpacked. */
  record Block(long records, BinaryDecoder decoder) {}

  AvroBlocks(SourceFile file, InputStream content) throws IOException {
    this.file = file;
    this.input = DecoderFactory.get().binaryDecoder(content, null);
    if (!Arrays.equals(take(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new IOException("it does not begin as a container file does");
    }
    for (long count = input.readMapStart(); count > 0; count = input.mapNext()) {
      for (long index = 0; index < count; index++) {
        metadata.put(new String(take(input.readLong()), UTF_8), take(input.readLong()));
      }
    }
    this.sync = take(DataFileConstants.SYNC_SIZE);
  }

  String schema() {
    return metadata(DataFileConstants.SCHEMA, "");
  }

  /** The next block, or null after the last. */
  @Nullable Block next() throws IOException {
    if (input.isEnd()) {
      return null;
    }
    long records = input.readLong();
    byte[] stored = take(input.readLong());
    if (records < 0 || !Arrays.equals(take(sync.length), sync)) {
      throw new IOException("a block does not end in the file's marker");
    }
    byte[] bytes = unpack(stored);
    // Records of nulls alone take no bytes.
    long size = Math.max(bytes.length, records);
    requireSmall(size);
    unpacked += size;
    file.requireModest(unpacked);
    return new Block(records, DecoderFactory.get().binaryDecoder(bytes, null));
  }

  private byte[] unpack(byte[] stored) throws IOException {
    String codec = metadata(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    InputStream packed = new ByteArrayInputStream(stored);
    return switch (codec) {
      case DataFileConstants.NULL_CODEC -> stored;
      case DataFileConstants.DEFLATE_CODEC -> inflate(packed);
      case DataFileConstants.SNAPPY_CODEC -> unsnap(stored);
      case DataFileConstants.ZSTANDARD_CODEC -> drain(new ZstdInputStreamNoFinalizer(packed));
      case DataFileConstants.BZIP2_CODEC -> drain(new BZip2CompressorInputStream(packed));
      default ->
          throw new BadFileException(
              ErrorCode.NOT_SUPPORTED,
              Location.of(file.name()),
              "The Avro codec '" + codec + "' is not supported.",
              "Have the file written with deflate, snappy, zstandard or bzip2.");
    };
  }

  private byte[] inflate(InputStream packed) throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      return drain(new InflaterInputStream(packed, inflater, 64 << 10));
    } finally {
      inflater.end();
    }
  }

  /** A checksum of the unpacked bytes follows them. */
  private byte[] unsnap(byte[] stored) throws IOException {
    int length = stored.length - Integer.BYTES;
    byte[] bytes =
        drain(
            new SnappyCompressorInputStream(
                new ByteArrayInputStream(stored, 0, length), SNAPPY_WINDOW_BYTES));
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    if ((int) checksum.getValue() != ByteBuffer.wrap(stored).getInt(length)) {
      throw new IOException("a block does not match its checksum");
    }
    return bytes;
  }

  private byte[] drain(InputStream unpacking) throws IOException {
    try (unpacking) {
      return unpacking.readNBytes(MAX_BLOCK_BYTES + 1);
    }
  }

  private byte[] take(long length) throws IOException {
    requireSmall(length);
    byte[] bytes = input.inputStream().readNBytes((int) length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return bytes;
  }

  private void requireSmall(long length) {
    if (length > MAX_BLOCK_BYTES) {
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          Location.of(file.name()),
          "A block of the file is larger than " + (MAX_BLOCK_BYTES >> 20) + " MiB.",
          "Have it written with a smaller sync interval.");
    }
  }

  private String metadata(String key, String otherwise) {
    byte[] value = metadata.get(key);
    return value == null ? otherwise : new String(value, UTF_8);
  }
}
