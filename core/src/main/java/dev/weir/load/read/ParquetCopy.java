package dev.weir.load.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.load.files.Scratch;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * A valid Parquet file that the engine would refuse or misread, written again in a form that it
 * reads: a map with no values as the list of its keys, fixed-length values without {@code
 * BYTE_STREAM_SPLIT}, and {@code INT96} as microseconds where a day is negative, or as text where
 * those would lose digits.
 *
 * @param timesAsText the top-level columns that have become text for that reason
 */
record ParquetCopy(Path path, Set<String> timesAsText) {
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};
  private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length;

  /** A column that has values, and whether its pages begin with levels of each kind. */
  record Leaf(SchemaElement element, boolean repeats, boolean mayBeNull) {}

  /** A column of the file, and what is to become of its values. */
  private record Change(Leaf leaf, List<ColumnChunk> chunks, ParquetValues values) {}

  /** Empty if the engine reads the file as it is. */
  static Optional<ParquetCopy> of(Path original, Scratch scratch) throws IOException {
    try (FileChannel input = FileChannel.open(original)) {
      long end = input.size() - TRAILER_BYTES;
      int length = ByteBuffer.wrap(read(input, end, Integer.BYTES)).order(LITTLE_ENDIAN).getInt();
      FileMetaData footer =
          Util.readFileMetaData(new ByteArrayInputStream(read(input, end - length, length)));
      List<SchemaElement> schema =
          footer.getSchema().stream().map(SchemaElement::deepCopy).toList();
      List<Leaf> leaves = new ArrayList<>();
      Iterator<SchemaElement> elements = footer.getSchema().iterator();
      Leaf root = new Leaf(elements.next(), false, false);
      while (elements.hasNext()) {
        walk(elements, root, leaves);
      }
      List<Change> changes = new ArrayList<>();
      for (int index = 0; index < leaves.size(); index++) {
        List<ColumnChunk> chunks = new ArrayList<>();
        for (RowGroup group : footer.getRow_groups()) {
          chunks.add(group.getColumns().get(index));
        }
        Leaf leaf = leaves.get(index);
        change(leaf, chunks, input)
            .ifPresent(values -> changes.add(new Change(leaf, chunks, values)));
      }
      return changes.isEmpty() && schema.equals(footer.getSchema())
          ? Optional.empty()
          : Optional.of(write(input, footer, changes, scratch.newFile()));
    }
  }

  /** The other columns' pages stay where they are, and the changed ones follow them. */
  private static ParquetCopy write(
      FileChannel input, FileMetaData footer, List<Change> changes, Path copy) throws IOException {
    try (FileChannel output = FileChannel.open(copy, WRITE)) {
      OutputStream stream = Channels.newOutputStream(output);
      Channels.newInputStream(input.position(0)).transferTo(stream);
      Set<String> timesAsText = new TreeSet<>();
      for (Change change : changes) {
        SchemaElement column = change.leaf().element();
        change.values().describe(column);
        for (ColumnChunk chunk : change.chunks()) {
          pages(change.leaf(), chunk, input).recode(change.values(), output);
          List<String> place = chunk.getMeta_data().setType(column.getType()).getPath_in_schema();
          if (change.values() == ParquetValues.TIMES_AS_TEXT
              && place.size() == 1
              && !change.leaf().repeats()) {
            timesAsText.add(column.getName());
          }
        }
      }
      long start = output.position();
      Util.writeFileMetaData(footer, stream);
      ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES).order(LITTLE_ENDIAN);
      stream.write(trailer.putInt((int) (output.position() - start)).put(MAGIC).array());
      return new ParquetCopy(copy, timesAsText);
    }
  }

  /** Lists the leaves under the next element, and makes lists of its maps that have only keys. */
  private static SchemaElement walk(
      Iterator<SchemaElement> elements, Leaf parent, List<Leaf> leaves) {
    SchemaElement element = elements.next();
    FieldRepetitionType repetition = element.getRepetition_type();
    Leaf own =
        new Leaf(
            element,
            parent.repeats() || repetition == FieldRepetitionType.REPEATED,
            parent.mayBeNull() || repetition != FieldRepetitionType.REQUIRED);
    if (element.getNum_children() == 0 && element.isSetType()) {
      leaves.add(own);
    }
    for (int count = element.getNum_children(); count > 0; count--) {
      SchemaElement child = walk(elements, own, leaves);
      if (element.getConverted_type() == ConvertedType.MAP && child.getNum_children() == 1) {
        element
            .setConverted_type(ConvertedType.LIST)
            .setLogicalType(LogicalType.LIST(new ListType()));
        child.setName("list").unsetConverted_type();
      }
    }
    return element;
  }

  /** Empty for a column that can stay as it is, or whose codec only the engine has. */
  private static Optional<ParquetValues> change(
      Leaf leaf, List<ColumnChunk> chunks, FileChannel input) throws IOException {
    List<ColumnMetaData> facts = chunks.stream().map(ColumnChunk::getMeta_data).toList();
    if (!facts.stream().allMatch(each -> ParquetPages.CODECS.contains(each.getCodec()))) {
      return Optional.empty();
    }
    Set<ParquetValues> needed = new HashSet<>();
    if (leaf.element().getType() == Type.INT96) {
      for (ColumnChunk chunk : chunks) {
        pages(leaf, chunk, input)
            .eachPlain(values -> ParquetValues.forTimes(values).ifPresent(needed::add));
      }
    } else if (leaf.element().getType() == Type.FIXED_LEN_BYTE_ARRAY
        && facts.stream()
            .anyMatch(each -> each.getEncodings().contains(Encoding.BYTE_STREAM_SPLIT))) {
      needed.add(ParquetValues.UNCHANGED);
    }
    return needed.stream().max(Comparator.naturalOrder());
  }

  private static ParquetPages pages(Leaf leaf, ColumnChunk chunk, FileChannel input)
      throws IOException {
    ColumnMetaData facts = chunk.getMeta_data();
    long dictionary = facts.getDictionary_page_offset();
    long start =
        dictionary > 0
            ? Math.min(dictionary, facts.getData_page_offset())
            : facts.getData_page_offset();
    return new ParquetPages(leaf, chunk, read(input, start, facts.getTotal_compressed_size()));
  }

  private static byte[] read(FileChannel file, long start, long length) throws IOException {
    if (start < 0 || length < 0 || length > file.size() - start) {
      throw new EOFException("it ends before its footer says");
    }
    return Channels.newInputStream(file.position(start)).readNBytes(Math.toIntExact(length));
  }
}
