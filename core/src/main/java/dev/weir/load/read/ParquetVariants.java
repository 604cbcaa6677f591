package dev.weir.load.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * The shredded variants of a file. A writer may leave out a {@code value} field that would always
 * be null, and the engine needs it.
 */
final class ParquetVariants {
  private static final String VALUE = "value";
  private static final String TYPED_VALUE = "typed_value";

  /** A group that has no {@code value}, with the one that it is given. */
  record Gap(ParquetField group, ParquetField value, ParquetField neighbour) {}

  /** The engine would read the values of a type that no variant has as null. */
  static final class ForeignTypeException extends IOException {
    private static final long serialVersionUID = 1L;

    ForeignTypeException(ParquetField field) {
      super(String.join(".", field.path()) + " has a type that a shredded variant cannot have.");
    }
  }

  private ParquetVariants() {}

  /** Adds the missing fields to a schema. Their columns are for {@link #write} to make. */
  static List<Gap> complete(ParquetField root) throws ForeignTypeException {
    List<Gap> gaps = new ArrayList<>();
    for (ParquetField field : root.all().toList()) {
      if (field.element().isSetLogicalType() && field.element().getLogicalType().isSetVARIANT()) {
        complete(field, gaps);
      }
    }
    return gaps;
  }

  private static void complete(ParquetField group, List<Gap> gaps) throws ForeignTypeException {
    ParquetField typed = group.named(TYPED_VALUE).orElse(null);
    if (typed == null) {
      return;
    }
    if (typed.isLeaf() && !isVariantType(typed.element())) {
      throw new ForeignTypeException(typed);
    }
    if (group.named(VALUE).isEmpty()) {
      ParquetField value =
          group.child(
              new SchemaElement(VALUE)
                  .setType(Type.BYTE_ARRAY)
                  .setRepetition_type(FieldRepetitionType.OPTIONAL));
      gaps.add(new Gap(group, value, group.leaves().get(0)));
      group.children().add(group.children().indexOf(typed), value);
      group.element().setNum_children(group.children().size());
    }
    for (ParquetField member : typed.children()) {
      boolean isList = member.repetition() > typed.repetition();
      for (ParquetField inner : isList ? member.children() : List.of(member)) {
        complete(inner, gaps);
      }
    }
  }

  private static boolean isVariantType(SchemaElement element) {
    LogicalType type = element.getLogicalType();
    if (type == null) {
      return element.getType() != Type.FIXED_LEN_BYTE_ARRAY && element.getType() != Type.INT96;
    }
    return switch (type.getSetField()) {
      case STRING, DECIMAL, DATE, UUID -> true;
      case INTEGER -> type.getINTEGER().isIsSigned();
      case TIME -> type.getTIME().getUnit().isSetMICROS();
      case TIMESTAMP -> !type.getTIMESTAMP().getUnit().isSetMILLIS();
      default -> false;
    };
  }

  /**
   * Appends one row group's part of a missing column: a null for each place that its group has.
   *
   * @param neighbour the pages of another column of the group, which tell those places
   */
  static ColumnChunk write(Gap gap, ParquetPages neighbour, FileChannel output) throws IOException {
    long start = output.position();
    long total = 0;
    OutputStream stream = Channels.newOutputStream(output);
    while (neighbour.hasNext()) {
      ParquetPages.Levels levels = neighbour.nextLevels();
      int[] places =
          IntStream.range(0, levels.repetition.length)
              .filter(index -> levels.repetition[index] <= gap.group().repetition())
              .toArray();
      if (places.length == 0) {
        continue;
      }
      ByteArrayOutputStream page = new ByteArrayOutputStream();
      if (gap.group().repetition() > 0) {
        append(page, Arrays.stream(places).map(index -> levels.repetition[index]));
      }
      append(
          page,
          Arrays.stream(places)
              .map(index -> Math.min(levels.definition[index], gap.group().definition())));
      Util.writePageHeader(
          new PageHeader(PageType.DATA_PAGE, page.size(), page.size())
              .setData_page_header(
                  new DataPageHeader(places.length, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
          stream);
      page.writeTo(stream);
      total += places.length;
    }
    long size = output.position() - start;
    return new ColumnChunk(start)
        .setMeta_data(
            new ColumnMetaData(
                Type.BYTE_ARRAY,
                List.of(Encoding.PLAIN, Encoding.RLE),
                gap.value().path(),
                CompressionCodec.UNCOMPRESSED,
                total,
                size,
                size,
                start));
  }

  private static void append(ByteArrayOutputStream page, IntStream levels) {
    byte[] runs = ParquetLevels.encode(levels.toArray());
    page.writeBytes(
        ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(runs.length).array());
    page.writeBytes(runs);
  }
}
