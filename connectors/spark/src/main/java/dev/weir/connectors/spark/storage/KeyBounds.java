package dev.weir.connectors.spark.storage;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.LakeTable;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Rules out the files of a table whose bounds lie wholly outside the range of some keys. */
record KeyBounds(Session session, LakeTable table) {
  /** A smaller table is read in less time than the job that finds the range takes. */
  private static final long LEAST_BYTES = 32L << 20;

  private static final Set<Type.TypeID> ORDERED =
      Set.of(
          Type.TypeID.INTEGER,
          Type.TypeID.LONG,
          Type.TypeID.DECIMAL,
          Type.TypeID.DATE,
          Type.TypeID.TIMESTAMP,
          Type.TypeID.STRING);

  List<FileScanTask> filesFor(List<String> key, String keys) {
    List<FileScanTask> files = table.files();
    return files.size() < 2
            || files.stream().mapToLong(task -> task.file().fileSizeInBytes()).sum() < LEAST_BYTES
        ? files
        : narrowed(key, keys);
  }

  /** As {@link #filesFor}, whatever it costs. */
  List<FileScanTask> narrowed(List<String> key, String keys) {
    List<NestedField> fields =
        key.stream()
            .map(table.schema().asStruct()::field)
            .filter(field -> ORDERED.contains(field.type().typeId()))
            .toList();
    if (fields.isEmpty()) {
      return table.files();
    }
    String aggregates =
        fields.stream()
            .map(field -> "min(%1$s), max(%1$s), count_if(%1$s is null)".formatted(value(field)))
            .collect(Collectors.joining(", "));
    Iterator<@Nullable Object> found =
        session
            .typedRows("select " + aggregates + " from " + Sql.enclosed(keys))
            .values()
            .get(0)
            .iterator();
    Expression reach = Expressions.alwaysTrue();
    for (NestedField field : fields) {
      Object least = found.next();
      Object greatest = found.next();
      Expression range =
          least == null || greatest == null
              ? Expressions.alwaysFalse()
              : Expressions.and(
                  Expressions.greaterThanOrEqual(field.name(), least),
                  Expressions.lessThanOrEqual(field.name(), greatest));
      boolean hasNull = !Objects.equals(found.next(), 0L);
      reach =
          Expressions.and(
              reach, hasNull ? Expressions.or(range, Expressions.isNull(field.name())) : range);
    }
    InclusiveMetricsEvaluator mayHold = new InclusiveMetricsEvaluator(table.schema(), reach);
    return table.files().stream().filter(task -> mayHold.eval(task.file())).toList();
  }

  /** In a form that Iceberg takes for a value of the column. */
  private String value(NestedField field) {
    String name = session.dialect().identifier(field.name());
    return switch (SparkTypes.asRead(field).sql()) {
      case "DATE" -> "unix_date(" + name + ")";
      case SqlDialect.INSTANT -> "unix_micros(" + name + ")";
      case SqlDialect.TIMESTAMP ->
          "timestampdiff(microsecond, timestamp_ntz '1970-01-01', " + name + ")";
      default -> name;
    };
  }
}
