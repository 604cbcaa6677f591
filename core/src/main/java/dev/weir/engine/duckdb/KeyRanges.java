package dev.weir.engine.duckdb;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Rules out the files of a table whose bounds hold none of some keys, without opening them. A file
 * with no bounds for a column is never ruled out by it.
 *
 * @param keys a query that has the key's columns
 */
record KeyRanges(Session session, LakeTable table, String keys) {
  /** Texts that are equal under the collations for case, for accents and for Unicode forms. */
  private static final String COLLATED =
      "%1$s || 'a' = 'A' or %1$s || chr(233) = 'e' or %1$s || chr(233) = 'e' || chr(769)";

  private record Values(boolean hasNull, boolean collated) {}

  List<FileScanTask> filesFor(List<String> key) {
    List<FileScanTask> files = TableScan.plan(table);
    for (String column : key) {
      NestedField field = table.schema().asStruct().field(column);
      // A type that is stored as another may compare in another way.
      if (files.size() > 1
          && TypeMapping.declared(field, table.properties()).equals(TypeMapping.plain(field))) {
        files = narrow(files, field);
      }
    }
    return files;
  }

  private List<FileScanTask> narrow(List<FileScanTask> files, NestedField field) {
    Values values = values(field);
    Set<Integer> missed = new HashSet<>();
    List<String> ranges = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      DataFile file = files.get(index).file();
      Optional<String> low = bound(file.lowerBounds(), field);
      Optional<String> high = bound(file.upperBounds(), field);
      if (low.isPresent() && high.isPresent() && !(values.hasNull() && mayHaveNull(file, field))) {
        missed.add(index);
        ranges.add("(" + index + ", " + low.get() + ", " + high.get() + ")");
      }
    }
    if (ranges.isEmpty() || values.collated()) {
      return files;
    }
    String column = Sql.identifier(field.name());
    // The join pairs each file with the least key that is not below its range.
    session
        .list(
            """
            select file from (values %s) as ranges(file, low, high)
            asof join (select distinct %s as key from (%s)) on low <= key where key <= high"""
                .formatted(
                    String.join(", ", ranges),
                    isText(field) ? "encode(" + column + ")" : column,
                    keys),
            row -> (int) row.number(0))
        .forEach(missed::remove);
    return IntStream.range(0, files.size())
        .filter(index -> !missed.contains(index))
        .mapToObj(files::get)
        .toList();
  }

  private Values values(NestedField field) {
    String column = Sql.identifier(field.name());
    String collated =
        isText(field)
            ? "(select %s from (%s) where %s is not null limit 1) is true"
                .formatted(COLLATED.formatted("left(" + column + ", 0)"), keys, column)
            : "false";
    return session
        .list(
            "select count(*) > count(%s), %s from (%s)".formatted(column, collated, keys),
            row -> new Values(row.flag(0), row.flag(1)))
        .get(0);
  }

  private static boolean isText(NestedField field) {
    return field.type().typeId() == Type.TypeID.STRING;
  }

  private static boolean mayHaveNull(DataFile file, NestedField field) {
    Map<Integer, Long> nulls = file.nullValueCounts();
    return nulls == null || nulls.getOrDefault(field.fieldId(), 1L) > 0;
  }

  /** A bound as SQL. That of a text is its bytes, which is how Iceberg orders it. */
  private static Optional<String> bound(
      @Nullable Map<Integer, ByteBuffer> bounds, NestedField field) {
    ByteBuffer bytes = bounds == null ? null : bounds.get(field.fieldId());
    if (bytes == null) {
      return Optional.empty();
    }
    Type type = field.type();
    Object value = Conversions.fromByteBuffer(type, bytes);
    String cast = "cast('" + value + "' as " + TypeMapping.plain(field).sql() + ")";
    return Optional.ofNullable(
        switch (type.typeId()) {
          case INTEGER, LONG, DECIMAL -> cast;
          case DATE -> "date '1970-01-01' + (" + value + ")";
          case TIMESTAMP ->
              (type.equals(Types.TimestampType.withZone())
                      ? "make_timestamptz("
                      : "make_timestamp(")
                  + value
                  + "::bigint)";
          case STRING ->
              "from_hex('" + HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes)) + "')";
          default -> null;
        });
  }
}
