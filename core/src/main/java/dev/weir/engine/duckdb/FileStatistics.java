package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's column statistics, from those that DuckDB reports. Readers skip files by them, so a
 * figure that is not certain is left out.
 */
final class FileStatistics {
  /** Iceberg's default length for the bounds of strings and binaries. */
  private static final int BOUND_LENGTH = 16;

  private final WrittenFile file;
  private final Map<Integer, Long> sizes = new TreeMap<>();
  private final Map<Integer, Long> values = new TreeMap<>();
  private final Map<Integer, Long> nulls = new TreeMap<>();
  private final Map<Integer, Long> nans = new TreeMap<>();
  private final Map<Integer, ByteBuffer> lower = new TreeMap<>();
  private final Map<Integer, ByteBuffer> upper = new TreeMap<>();

  private FileStatistics(WrittenFile file, List<NestedField> fields) {
    this.file = file;
    for (NestedField field : fields) {
      String path = Sql.identifier(field.name());
      visit(field, path, false);
      if (field.isRequired() && !"0".equals(figures(path).getOrDefault("null_count", "0"))) {
        throw Problem.of(
                ErrorCode.INVALID_DATA,
                "Column '%s' is required by the table, but a row has null in it.",
                field.name())
            .toException();
      }
    }
  }

  /**
   * @throws dev.weir.base.WeirException if they show a value that the schema does not allow
   */
  static Metrics ofData(WrittenFile file, Schema schema) {
    return new FileStatistics(file, schema.columns()).metrics();
  }

  /** Readers find the data file of a delete file by bounds that have its whole location. */
  static Metrics ofDeletes(WrittenFile file, String dataLocation) {
    FileStatistics statistics = new FileStatistics(file, TableScan.DELETE_FIELDS);
    NestedField path = MetadataColumns.DELETE_FILE_PATH;
    statistics.lower.put(path.fieldId(), Conversions.toByteBuffer(path.type(), dataLocation));
    statistics.upper.put(path.fieldId(), Conversions.toByteBuffer(path.type(), dataLocation));
    return statistics.metrics();
  }

  private Metrics metrics() {
    return new Metrics(file.rows(), sizes, values, nulls, nans, lower, upper);
  }

  private Map<String, @Nullable String> figures(String path) {
    return file.statistics().getOrDefault(path, Map.of());
  }

  private void visit(NestedField field, String path, boolean repeated) {
    Type type = field.type();
    if (type.isNestedType()) {
      for (NestedField child : type.asNestedType().fields()) {
        visit(child, path + "." + Sql.identifier(child.name()), repeated || !type.isStructType());
      }
      return;
    }
    Map<String, @Nullable String> figures = figures(path);
    if (type.typeId() == Type.TypeID.TIME && "24:00:00".equals(figures.get("max"))) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "Column %s has the time '24:00:00', but Iceberg's day ends before that.",
              path)
          .withHint("Cast it to varchar or to an interval.")
          .toException();
    }
    int id = field.fieldId();
    count(sizes, id, figures.get("column_size_bytes"));
    // Inside a list or a map, DuckDB counts an empty one as a null value.
    if (!repeated) {
      count(values, id, figures.get("num_values"));
      count(nulls, id, figures.get("null_count"));
      count(nans, id, figures.get("nan_count"));
      if (!"true".equals(figures.get("has_nan"))) {
        bound(type, figures.get("min"))
            .map(FileStatistics::lowered)
            .ifPresent(value -> lower.put(id, Conversions.toByteBuffer(type, value)));
        bound(type, figures.get("max"))
            .map(FileStatistics::raised)
            .ifPresent(value -> upper.put(id, Conversions.toByteBuffer(type, value)));
      }
    }
  }

  private static void count(Map<Integer, Long> counts, int id, @Nullable String text) {
    if (text != null) {
      counts.put(id, Long.valueOf(text));
    }
  }

  private static Optional<?> bound(Type type, @Nullable String text) {
    if (text == null) {
      return Optional.empty();
    }
    return switch (type.typeId()) {
      case BOOLEAN -> Optional.of(text.equals("1") || text.equals("true"));
      case INTEGER -> Optional.of(Integer.valueOf(text));
      case LONG -> Optional.of(Long.valueOf(text));
      case FLOAT -> text.endsWith("inf") ? Optional.empty() : Optional.of(Float.valueOf(text));
      case DOUBLE -> text.endsWith("inf") ? Optional.empty() : Optional.of(Double.valueOf(text));
      case DECIMAL -> Optional.of(new BigDecimal(text));
      case DATE -> TimeTexts.date(text).map(DateTimeUtil::daysFromDate);
      case TIME -> TimeTexts.time(text).map(DateTimeUtil::microsFromTime);
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC()
              ? TimeTexts.timestampWithZone(text).map(DateTimeUtil::microsFromTimestamptz)
              : TimeTexts.timestamp(text).map(DateTimeUtil::microsFromTimestamp);
      case STRING -> Optional.of(text);
      case BINARY -> Optional.of(ByteBuffer.wrap(HexFormat.of().parseHex(text)));
      // Iceberg's Java library orders UUIDs as signed numbers, and its specification as bytes.
      default -> Optional.empty();
    };
  }

  /** Cuts a long value short. Iceberg puts -0 below 0, where DuckDB holds them equal. */
  private static Object lowered(Object value) {
    if (value instanceof String text) {
      return UnicodeUtil.truncateStringMin(text, BOUND_LENGTH);
    }
    if (value instanceof ByteBuffer bytes) {
      return BinaryUtil.truncateBinary(bytes, BOUND_LENGTH);
    }
    return value.equals(0.0) ? (Object) (-0.0) : value.equals(0.0f) ? (Object) (-0.0f) : value;
  }

  /** The counterpart of {@link #lowered}. Null if no short value is greater. */
  private static @Nullable Object raised(Object value) {
    if (value instanceof String text) {
      return UnicodeUtil.truncateStringMax(text, BOUND_LENGTH);
    }
    if (value instanceof ByteBuffer bytes) {
      Literal<ByteBuffer> bound = BinaryUtil.truncateBinaryMax(Literal.of(bytes), BOUND_LENGTH);
      return bound == null ? null : bound.value();
    }
    return value.equals(-0.0) ? (Object) 0.0 : value.equals(-0.0f) ? (Object) 0.0f : value;
  }
}
