package dev.weir.load.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of one column in one row group. */
final class ParquetPages {
  static final Set<CompressionCodec> CODECS =
      Set.of(
          CompressionCodec.UNCOMPRESSED,
          CompressionCodec.SNAPPY,
          CompressionCodec.GZIP,
          CompressionCodec.ZSTD,
          CompressionCodec.LZ4_RAW);

  private final ParquetField leaf;
  private final ColumnChunk chunk;
  private final ColumnMetaData facts;
  private final ByteArrayInputStream stored;

  /** For each value or null of a page, its level of each kind. */
  static final class Levels {
    final int[] repetition;
    final int[] definition;

    Levels(int[] repetition, int[] definition) {
      this.repetition = repetition;
      this.definition = definition;
    }
  }

  /** An unpacked page: its levels of repetition and definition, and then its values. */
  private static final class Page {
    final PageHeader header;
    final byte[] levels;
    final byte[] values;

    Page(PageHeader header, byte[] levels, byte[] values) {
      this.header = header;
      this.levels = levels;
      this.values = values;
    }

    /** A dictionary's own values are always plain, whatever its header calls them. */
    Encoding encoding() {
      if (header.isSetData_page_header_v2()) {
        return header.getData_page_header_v2().getEncoding();
      }
      return header.isSetData_page_header()
          ? header.getData_page_header().getEncoding()
          : Encoding.PLAIN;
    }
  }

  ParquetPages(ParquetField leaf, ColumnChunk chunk, byte[] stored) {
    this.leaf = leaf;
    this.chunk = chunk;
    this.facts = chunk.getMeta_data();
    this.stored = new ByteArrayInputStream(stored);
  }

  boolean hasNext() {
    return stored.available() > 0;
  }

  /** The levels of the next page. A dictionary has none. */
  Levels nextLevels() throws IOException {
    Page page = next();
    ByteBuffer bytes = ByteBuffer.wrap(page.levels).order(LITTLE_ENDIAN);
    int count = 0;
    int definitionStart = 0;
    if (page.header.isSetData_page_header_v2()) {
      count = page.header.getData_page_header_v2().getNum_values();
      definitionStart = page.header.getData_page_header_v2().getRepetition_levels_byte_length();
    } else if (page.header.isSetData_page_header()) {
      count = page.header.getData_page_header().getNum_values();
      definitionStart = leaf.repetition() > 0 ? bytes.getInt() + Integer.BYTES : 0;
      definitionStart += leaf.definition() > 0 ? Integer.BYTES : 0;
    }
    int[] repetition = ParquetLevels.decode(bytes, leaf.repetition(), count);
    return new Levels(
        repetition,
        ParquetLevels.decode(bytes.position(definitionStart), leaf.definition(), count));
  }

  /** Shows the values of each page that is in the plain encoding. It uses up the pages. */
  void eachPlain(Consumer<byte[]> reader) throws IOException {
    while (hasNext()) {
      Page page = next();
      if (page.encoding() == Encoding.PLAIN) {
        reader.accept(page.values);
      }
    }
  }

  /**
   * Appends the pages to a file, unpacked and with their values converted, and says so in the
   * footer.
   */
  void recode(ParquetValues conversion, FileChannel output) throws IOException {
    OutputStream stream = Channels.newOutputStream(output);
    long start = output.position();
    facts.unsetDictionary_page_offset();
    facts.setData_page_offset(start);
    while (hasNext()) {
      Page page = next();
      PageHeader header = page.header;
      byte[] values = page.encoding() == Encoding.BYTE_STREAM_SPLIT ? joined(page) : page.values;
      values = page.encoding() == Encoding.PLAIN ? conversion.convert(values) : values;
      int size = page.levels.length + values.length;
      header.setCompressed_page_size(size).setUncompressed_page_size(size).unsetCrc();
      Util.writePageHeader(header, stream);
      stream.write(page.levels);
      stream.write(values);
      if (header.isSetDictionary_page_header()) {
        facts.setDictionary_page_offset(start).setData_page_offset(output.position());
      }
    }
    long size = output.position() - start;
    facts
        .setCodec(CompressionCodec.UNCOMPRESSED)
        .setTotal_compressed_size(size)
        .setTotal_uncompressed_size(size);
    facts.unsetStatistics();
    facts.unsetIndex_page_offset();
    facts.unsetBloom_filter_offset();
    chunk.unsetColumn_index_offset();
    chunk.unsetOffset_index_offset();
  }

  /** Makes a page plain that has all its values' first bytes first, then all their second ones. */
  private byte[] joined(Page page) {
    int width = leaf.element().getType_length();
    int count = page.values.length / width;
    byte[] plain = new byte[page.values.length];
    for (int index = 0; index < count * width; index++) {
      plain[index] = page.values[index % width * count + index / width];
    }
    if (page.header.isSetData_page_header_v2()) {
      page.header.getData_page_header_v2().setEncoding(Encoding.PLAIN);
    } else {
      page.header.getData_page_header().setEncoding(Encoding.PLAIN);
    }
    return plain;
  }

  private Page next() throws IOException {
    PageHeader header = Util.readPageHeader(stored);
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 page = header.getData_page_header_v2();
      byte[] levels =
          stored.readNBytes(
              page.getRepetition_levels_byte_length() + page.getDefinition_levels_byte_length());
      byte[] values = stored.readNBytes(header.getCompressed_page_size() - levels.length);
      return new Page(
          header,
          levels,
          page.isIs_compressed()
              ? unpack(values, header.getUncompressed_page_size() - levels.length)
              : values);
    }
    byte[] body =
        unpack(
            stored.readNBytes(header.getCompressed_page_size()),
            header.getUncompressed_page_size());
    int end = 0;
    if (header.isSetData_page_header()) {
      DataPageHeader page = header.getData_page_header();
      end =
          leaf.repetition() > 0 ? afterLevels(body, end, page.getRepetition_level_encoding()) : end;
      end =
          leaf.definition() > 0 ? afterLevels(body, end, page.getDefinition_level_encoding()) : end;
    }
    return new Page(header, Arrays.copyOf(body, end), Arrays.copyOfRange(body, end, body.length));
  }

  private static int afterLevels(byte[] body, int start, Encoding encoding) throws IOException {
    int length = ByteBuffer.wrap(body).order(LITTLE_ENDIAN).getInt(start);
    if (encoding != Encoding.RLE || length < 0 || length > body.length) {
      throw new IOException("a page's levels are not valid RLE");
    }
    return start + Integer.BYTES + length;
  }

  private byte[] unpack(byte[] bytes, int size) throws IOException {
    if (size == 0) {
      return new byte[0];
    }
    InputStream packed = new ByteArrayInputStream(bytes);
    try (InputStream unpacking =
        switch (facts.getCodec()) {
          case SNAPPY -> new SnappyCompressorInputStream(packed, AvroBlocks.SNAPPY_WINDOW_BYTES);
          case GZIP -> new GZIPInputStream(packed);
          case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
          case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
          default -> packed;
        }) {
      return unpacking.readNBytes(size);
    }
  }
}
